const shared = "coach/coach.css";

/** @type {import("../lib/types.js").Route[]} */
export const routes = [
  {
    path: "/puzzles",
    load: () => import("./puzzles.js"),
    styles: ["coach/puzzles.css"],
    nav: { label: "coach.puzzles.title", about: "coach.puzzles.about", icon: "puzzle" },
  },
  {
    path: "/puzzles/:id",
    load: () => import("./puzzle.js"),
    styles: [shared, "coach/puzzles.css"],
    full: true,
  },
  {
    path: "/practise",
    load: () => import("./practise.js"),
    styles: ["coach/practise.css"],
    nav: { label: "coach.practise.title", about: "coach.practise.about", icon: "target" },
  },
  {
    path: "/watch-computer",
    load: () => import("./exhibition.js"),
    styles: [shared, "coach/review.css"],
    full: true,
    nav: { label: "exhibition.title", about: "exhibition.about", icon: "eye" },
  },
  {
    path: "/review/:id/:hand",
    load: () => import("./review.js"),
    styles: [shared, "coach/review.css"],
    full: true,
  },
];
