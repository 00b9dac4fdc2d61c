const styles = ["coach/coach.css"];
const withPages = [...styles, "coach/pages.css"];

/** @type {import("../lib/types.js").Route[]} */
export const routes = [
  {
    path: "/puzzles",
    load: () => import("./puzzles.js"),
    styles: withPages,
    nav: { label: "coach.puzzles.title", about: "coach.puzzles.about", icon: "puzzle" },
  },
  { path: "/puzzles/:id", load: () => import("./puzzle.js"), styles: withPages, full: true },
  {
    path: "/practise",
    load: () => import("./practise.js"),
    styles: withPages,
    nav: { label: "coach.practise.title", about: "coach.practise.about", icon: "target" },
  },
  { path: "/review/:id/:hand", load: () => import("./review.js"), styles: withPages, full: true },
];
