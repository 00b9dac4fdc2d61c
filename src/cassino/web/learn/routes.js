const shared = "learn/learn.css";

/** @type {import("../lib/types.js").Route[]} */
export const routes = [
  {
    path: "/learn",
    load: () => import("./lessons.js"),
    styles: [shared],
    nav: { label: "learn.title", about: "learn.about", icon: "learn" },
  },
  { path: "/learn/:lesson", load: () => import("./lesson.js"), styles: [shared], full: true },
  {
    path: "/rules",
    load: () => import("./guide.js"),
    styles: [shared, "learn/guide.css"],
    nav: { label: "guide.title", about: "guide.about", icon: "book" },
  },
  {
    path: "/legal",
    load: () => import("./legal.js"),
    styles: [shared, "learn/legal.css", "coach/coach.css"],
    nav: { label: "legal.title", about: "legal.about", icon: "scales" },
  },
  {
    path: "/score",
    load: () => import("./keeper.js"),
    styles: [shared, "learn/keeper.css"],
    nav: { label: "keeper.title", about: "keeper.about", icon: "tally" },
  },
];
