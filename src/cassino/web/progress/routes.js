const styles = ["progress/progress.css"];

/** @type {import("../lib/types.js").Route[]} */
export const routes = [
  {
    path: "/daily",
    load: () => import("./daily.js"),
    styles,
    nav: { label: "daily.title", about: "daily.about", icon: "calendar" },
  },
  { path: "/deal/:code", load: () => import("./sent-deal.js"), styles },
  { path: "/compare/:id", load: () => import("./compare.js"), styles },
  {
    path: "/statistics",
    load: () => import("./statistics.js"),
    styles,
    nav: { label: "stats.title", about: "stats.about", icon: "chart" },
  },
  {
    path: "/data",
    load: () => import("../data/page.js"),
    nav: { label: "data.title", about: "data.about", icon: "shield" },
  },
];
