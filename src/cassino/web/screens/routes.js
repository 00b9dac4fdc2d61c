/** Every screen, by its address. Those with a `nav` are listed in its place, in this order. */

import { server } from "../transport/server.js";

/** @type {import("../kit/router.js").Route[]} */
export const routes = [
  {
    path: "/learn",
    load: () => import("./lessons/page.js"),
    styles: ["parts/learn/learn.css"],
    nav: { place: "learn", label: "learn.title", about: "learn.about", icon: "learn" },
  },
  {
    path: "/learn/:lesson",
    load: () => import("./lessons/lesson.js"),
    styles: ["parts/learn/learn.css"],
    full: true,
  },
  {
    path: "/rules",
    load: () => import("./guide/page.js"),
    styles: ["parts/learn/learn.css", "screens/guide/guide.css"],
    nav: { place: "learn", label: "guide.title", about: "guide.about", icon: "book" },
  },
  {
    path: "/legal",
    load: () => import("./legal/page.js"),
    styles: ["parts/learn/learn.css", "screens/legal/legal.css", "parts/coach/coach.css"],
    nav: { place: "real", label: "legal.title", about: "legal.about", icon: "scales" },
  },
  {
    path: "/score",
    load: () => import("./keeper/page.js"),
    styles: ["parts/learn/learn.css", "screens/keeper/keeper.css"],
    nav: { place: "real", label: "keeper.title", about: "keeper.about", icon: "tally" },
  },
  {
    path: "/puzzles",
    load: () => import("./puzzles/page.js"),
    styles: ["parts/learn/learn.css", "screens/puzzles/puzzles.css"],
    nav: { place: "learn", label: "coach.puzzles.title", about: "coach.puzzles.about", icon: "puzzle" },
  },
  {
    path: "/puzzles/run",
    load: () => import("./puzzles/run.js"),
    styles: ["parts/coach/coach.css", "screens/puzzles/puzzles.css"],
    full: true,
  },
  {
    path: "/puzzles/counting",
    load: () => import("./puzzles/counting.js"),
    styles: ["screens/puzzles/puzzles.css"],
    full: true,
  },
  {
    path: "/puzzles/:id",
    load: () => import("./puzzles/puzzle.js"),
    styles: ["parts/coach/coach.css", "screens/puzzles/puzzles.css"],
    full: true,
  },
  {
    path: "/report/:id",
    load: () => import("./review/report.js"),
    styles: ["parts/coach/coach.css", "parts/coach/review.css", "parts/progress.css"],
  },
  {
    path: "/practise",
    load: () => import("./practise/page.js"),
    styles: ["parts/coach/coach.css", "parts/progress.css", "screens/practise/practise.css"],
    nav: { place: "learn", label: "coach.practise.title", about: "coach.practise.about", icon: "target" },
  },
  {
    path: "/watch-computer",
    load: () => import("./exhibition/page.js"),
    styles: ["parts/coach/coach.css", "parts/coach/review.css"],
    full: true,
    nav: { place: "learn", label: "exhibition.title", about: "exhibition.about", icon: "eye" },
  },
  {
    path: "/review/:id/:hand",
    load: () => import("./review/page.js"),
    styles: ["parts/coach/coach.css", "parts/coach/review.css"],
    full: true,
  },
  { path: "/", load: () => import("./home/page.js"), styles: ["screens/home/home.css"] },
  { path: "/place/:place", load: () => import("./place/page.js"), styles: ["screens/place/place.css"] },
  { path: "/new", load: () => import("./setup/page.js") },
  {
    path: "/table/:id",
    load: () => import("./game/page.js"),
    styles: ["parts/game/game.css", "parts/game/ending.css"],
  },
  {
    path: "/watch/:id/:token",
    load: () => import("./watch/page.js"),
    styles: ["parts/game/game.css", "parts/game/ending.css"],
  },
  { path: "/join/:id/:invite", load: () => import("./join/page.js") },
  { path: "/seat/:id/:code", load: () => import("./claim/page.js") },
  {
    path: "/replay/:id",
    load: () => import("./replay/page.js"),
    styles: ["parts/game/game.css"],
    full: true,
  },
  {
    path: "/games",
    load: () => import("./games/page.js"),
    nav: { place: "you", label: "games.title", about: "games.about", icon: "layers" },
  },
  {
    path: "/house-rules",
    load: () => import("./house-rules/page.js"),
    nav: { place: "real", label: "house.title", about: "house.about", icon: "edit" },
  },
  {
    path: "/daily",
    load: () => import("./deals/daily.js"),
    styles: ["parts/progress.css"],
  },
  { path: "/deal/:code", load: () => import("./deals/sent-deal.js"), styles: ["parts/progress.css"] },
  { path: "/compare/:id", load: () => import("./deals/compare.js"), styles: ["parts/progress.css"] },
  {
    path: "/statistics",
    load: () => import("./statistics/page.js"),
    styles: ["parts/progress.css"],
    nav: { place: "you", label: "stats.title", about: "stats.about", icon: "chart" },
  },
  {
    path: "/which",
    load: () => import("./which/page.js"),
    styles: ["screens/which/which.css"],
    nav: { place: "you", label: "which.title", about: "which.about", icon: "globe" },
  },
  {
    path: "/data",
    load: () => import("./data/page.js"),
    nav: { place: "you", label: "data.title", about: "data.about", icon: "shield" },
  },
  {
    path: "/privacy",
    load: () => import("./privacy/page.js"),
    nav: {
      place: "you",
      label: "privacy.title",
      about: "privacy.about",
      icon: "eye",
      when: () => "idle_days" in server.limits,
    },
  },
  {
    path: "/clubs",
    load: () => import("./club/list.js"),
    nav: {
      place: "play",
      label: "club.title",
      about: "club.about",
      icon: "people",
      when: () => server.isHere,
    },
  },
  { path: "/club/:club", load: () => import("./club/page.js"), styles: ["screens/club/club.css"] },
  { path: "/club/:club/join", load: () => import("./club/join.js") },
  { path: "/club/:club/join/:invite", load: () => import("./club/join.js") },
  { path: "/club/:club/move/:code", load: () => import("./club/join.js") },
  {
    path: "/club/:club/screen/:token",
    load: () => import("./club/screen.js"),
    styles: ["screens/club/club.css"],
    full: true,
  },
];
