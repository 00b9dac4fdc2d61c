/** @type {import("../lib/types.js").Route[]} */
export const routes = [
  { path: "/", load: () => import("./home.js") },
  { path: "/new", load: () => import("./new-game.js") },
  {
    path: "/table/:id",
    load: () => import("../game/page.js"),
    styles: ["styles/game.css", "styles/ending.css"],
  },
  {
    path: "/watch/:id/:token",
    load: () => import("../game/watching.js"),
    styles: ["styles/game.css", "styles/ending.css"],
  },
  { path: "/join/:id/:invite", load: () => import("./join.js") },
  { path: "/seat/:id/:code", load: () => import("./claim.js") },
  { path: "/replay/:id", load: () => import("./replay.js"), styles: ["styles/game.css"], full: true },
  {
    path: "/games",
    load: () => import("./games.js"),
    nav: { label: "games.title", about: "games.about", icon: "layers" },
  },
  {
    path: "/house-rules",
    load: () => import("./house-rules.js"),
    nav: { label: "house.title", about: "house.about", icon: "edit" },
  },
];
