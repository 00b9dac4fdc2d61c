import { h, svg } from "./dom.js";

/** Strokes on a 24 by 24 grid. @type {Record<string, string>} */
const ICONS = {
  back: "M15 5l-7 7 7 7",
  book: "M12 6C10 4.5 6 4 3 5v14c3-1 7-.5 9 1 2-1.5 6-2 9-1V5c-3-1-7-.5-9 1v14",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  bubble: "M4 5h16v11h-9l-5 4v-4H4z",
  calendar: "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4",
  cards: "M10 3h9a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM6 6 3 7l3 14 4-1",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  check: "M5 13l4 4L19 7",
  close: "M6 6l12 12M18 6 6 18",
  computer: "M5 8h14v11H5zM12 8V4M9 13v1M15 13v1M2 12v3M22 12v3",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 .01 0",
  first: "M18 5l-7 7 7 7M6 5v14",
  flag: "M6 21V4c5-3 8 3 13 0v9c-5 3-8-3-13 0",
  globe: "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  home: "M3 12l9-8 9 8M6 10v10h12V10",
  last: "M6 5l7 7-7 7M18 5v14",
  layers: "M12 4l9 5-9 5-9-5zM3 13l9 5 9-5M3 17l9 5 9-5",
  learn: "M2 9l10-5 10 5-10 5zM6 11.5V17c3 3 9 3 12 0v-5.5",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  menu: "M4 6h16M4 12h16M4 18h16",
  minus: "M5 12h14",
  next: "M9 5l7 7-7 7",
  people: "M9 4a4 4 0 1 0 .01 0M2 21c0-8 14-8 14 0M16 4.5c4 1 4 6 0 7M19 16c2 1 3 3 3 5",
  person: "M12 4a4 4 0 1 0 .01 0M4 21c0-8 16-8 16 0",
  phone: "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM11 18h2",
  plus: "M5 12h14M12 5v14",
  print: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  puzzle: "M4 8h4c-2-6 7-6 5 0h4v4c6-2 6 7 0 5v4H4v-4c5 2 5-7 0-5z",
  scales: "M12 4v16M7 20h10M5 7h14M5 7l-3 7c1 2 5 2 6 0zM19 7l-3 7c1 2 5 2 6 0z",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 1 0 .01 0M8 14a3 3 0 1 0 .01 0",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  shield: "M12 3l8 3c0 8-2 12-8 15-6-3-8-7-8-15zM9 12l2 2 4-4",
  speak: "M4 9v6h4l5 4V5L8 9zM16.5 9c1.5 2 1.5 4 0 6M19 6c3.5 4 3.5 8 0 12",
  tally: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8",
  target: "M12 3a9 9 0 1 0 .01 0M12 8a4 4 0 1 0 .01 0M12 12h.01",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M8 4 3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
};

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/** A button that shows only an icon. @param {string} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  const attributes = { class: "button quiet icon-only", type: "button", "aria-label": label, title: label };
  return h("button", { ...attributes, onclick }, icon(name));
}

/** A small button with a word under its icon. @param {string} name @param {string} label @param {() => unknown} onclick */
export function captionedButton(name, label, onclick) {
  return h(
    "button",
    { class: "button quiet hand-tool", type: "button", onclick },
    icon(name),
    h("span", null, label),
  );
}
