/** The pack, drawn on a 100 by 140 card. Colours come from cards.css. */

import { svg } from "../../kit/dom.js";

/** Shapes 100 across, centred on the origin. @type {Record<string, string>} */
const SUITS = {
  S: "M0-50C12-28 44-14 44 13c0 23-28 29-40 11 1 12 5 20 13 26h-34c8-6 12-14 13-26-12 18-40 12-40-11C-44-14-12-28 0-50z",
  H: "M0 48C-12 26-47 8-47-20c0-30 39-35 47-5 8-30 47-25 47 5C47 8 12 26 0 48z",
  D: "M0-52Q17-23 40 0 17 23 0 52-17 23-40 0-17-23 0-52z",
  C: "M-13-8a23 23 0 1 1 26 0A23 23 0 1 1 4 21c0 14 5 23 13 29h-34c8-6 13-15 13-29A23 23 0 1 1-13-8z",
};

/** Strokes about 18 wide and 28 high, so that ranks look the same whatever fonts a phone has. @type {Record<string, string>} */
const RANKS = {
  A: "M0 28 9 0l9 28M3.5 19.5h11",
  2: "M2 7C2-2 16.5-2.5 16.5 7 16.5 14 2 19 1.5 28H17",
  3: "M2.5 0H16L8 11c12-1 12 17 1 17-4 0-6.5-1.5-7.5-4",
  4: "M13.5 28V0L0 20h18",
  5: "M15.5 0H4L2.5 13C9 8 17 11 17 19c0 10-12 12-15.5 5",
  6: "M13 0C6 3 1 11 1 20a8 8 0 0 0 16 0 8 8 0 0 0-16 0",
  7: "M1 0h16C11 9 8 17 7 28",
  8: "M9 12.5A6.5 6.3 0 0 1 9 0a6.5 6.3 0 0 1 0 12.5A8 7.8 0 0 0 9 28a8 7.8 0 0 0 0-15.5",
  9: "M5 28c7-3 12-11 12-20A8 8 0 0 0 1 8a8 8 0 0 0 16 0",
  T: "M-2 3l3-3v28M15 0c-8.5 0-8.5 28 0 28s8.5-28 0-28z",
  J: "M8 0h7v20c0 10.5-13 10.5-13 1",
  Q: "M9 0C-3 0-3 28 9 28S21 0 9 0zM10 20l9 10",
  K: "M2 0v28M17 0 2 17M7.5 11.5 18 28",
};

/** @param {number[]} columns @param {number[]} rows */
const grid = (columns, rows) => columns.flatMap((x) => rows.map((y) => [x, y]));
/** @param {number[]} rows */
const sides = (...rows) => grid([35, 65], rows);
/** @param {number[]} rows */
const middle = (...rows) => grid([50], rows);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: middle(36, 104),
  3: middle(32, 70, 108),
  4: sides(34, 106),
  5: [...sides(34, 106), ...middle(70)],
  6: sides(32, 70, 108),
  7: [...sides(32, 70, 108), ...middle(51)],
  8: [...sides(32, 70, 108), ...middle(51, 89)],
  9: [...sides(28, 56, 84, 112), ...middle(70)],
  T: [...sides(28, 56, 84, 112), ...middle(42, 98)],
};

const ROBE = "M-30 44c0-20 10-27 30-29 20 2 30 9 30 29z";
const FACE = "M-13-14h26V0c0 20-26 20-26 0z";
const EYES = "M-5.5-4v1.5M5.5-4v1.5";

/** Portraits 60 wide and 88 high, centred on the origin, as [paint, path] from the back. @type {Record<string, string[][]>} */
const COURTS = {
  J: [
    ["gold", "M4-26C8-40 18-44 28-43 27-33 20-26 8-22z"],
    ["hair", "M-16-15h32c3 10 4 17 1 23h-34c-3-6-2-13 1-23z"],
    ["ink", ROBE],
    ["paper", "M0 15l-15 2 6 11 9-7 9 7 6-11z"],
    ["skin", FACE],
    ["ink", "M-18-13c-9-12 6-19 19-18s24 9 17 18z"],
    ["gold", "M-17-16h34v5h-34zM0 27l3 3-3 3-3-3zM0 35l3 3-3 3-3-3z"],
    ["line", `${EYES}M-4 6q4 3 8 0`],
  ],
  Q: [
    ["hair", "M0-24c-24 0-17 22-24 36-3 9 6 14 12 12h24c6 2 15-3 12-12-7-14 0-36-24-36z"],
    ["ink", ROBE],
    ["skin", "M-5 10v6l-9 2c3 15 25 15 28 0l-9-2v-6z"],
    ["skin", FACE],
    ["hair", "M0-14C-3-9-9-7-14-6v-12h28v12C9-7 3-9 0-14z"],
    ["gold", "M-14-18l-5-15 11 7 8-14 8 14 11-7-5 15q-14-4-28 0zM0 25l5 6-5 6-5-6z"],
    ["line", EYES],
    ["ink", "M-4.5 6q4.5-2 9 0-4.5 5-9 0z"],
  ],
  K: [
    ["ink", ROBE],
    ["gold", "M-21 20l7-3L0 37l14-20 7 3L4 44h-8z"],
    ["grey", "M-16-16h32c5 14 4 24-2 32L0 30l-14-14c-6-8-7-18-2-32z"],
    ["skin", "M-12-15h24V0C10 6 4 3 0 2-4 3-10 6-12 0z"],
    ["gold", "M-17-13l-4-25 12 11 9-16 9 16 12-11-4 25z"],
    ["ink", "M0-27l4 5.5-4 5.5-4-5.5z"],
    ["line", `${EYES}M-4 10q4 2.5 8 0`],
  ],
};

const STAR = "M0-10l2.9 6.2 6.6.8-4.9 4.6 1.3 6.6L0 5l-5.9 3.2 1.3-6.6L-9.5-3l6.6-.8z";

/** @param {string} paint @param {string} d @param {string} [transform] */
const path = (paint, d, transform) => svg("path", { class: paint, d, transform });
/** @param {number} x @param {number} y @param {number} scale */
const at = (x, y, scale) => `translate(${x} ${y}) scale(${scale})`;
/** @param {string} rank @param {string} transform */
const portrait = (rank, transform) =>
  svg(
    "g",
    { transform },
    COURTS[rank].map(([paint, d]) => path(paint, d)),
  );

/** For small sizes: a big index down the left, where it shows in a fan, and one picture. @param {string} card */
function boldFace([rank, suit]) {
  return [
    path("rank", RANKS[rank], at(12, 13, 1.3)),
    path("ink index", SUITS[suit], at(23, 73, 0.29)),
    rank in COURTS ? portrait(rank, at(65, 91, 0.96)) : path("ink", SUITS[suit], at(64, 103, 0.56)),
  ];
}

/** For large sizes: the traditional pips and corners. @param {string} card */
function fullFace([rank, suit]) {
  /** @param {string} [transform] */
  const corner = (transform) =>
    svg(
      "g",
      { transform },
      path("rank", RANKS[rank], at(7.5, 9, 0.66)),
      path("ink", SUITS[suit], at(13.5, 38, 0.125)),
    );
  const pips = (PIPS[rank] ?? []).map(([x, y]) => path("ink", SUITS[suit], at(x, y, y > 70 ? -0.21 : 0.21)));
  return [
    corner(),
    corner("rotate(180 50 70)"),
    pips,
    rank === "A" && path("ink", SUITS[suit], at(50, 70, 0.52)),
    rank in COURTS && [
      path("wash", "M23 112V52c0-36 54-36 54 0v60z"),
      portrait(rank, at(50, 72.4, 0.9)),
      path("frame", "M23 112V52c0-36 54-36 54 0v60z"),
    ],
  ];
}

/**
 * Both faces of a card; its width decides which one shows. They are two drawings, since a browser styles the
 * parts of a hidden group but not of a hidden drawing.
 * @param {string} card
 * @param {boolean} prize
 */
export function faceArt(card, prize) {
  const frame = { viewBox: "0 0 100 140", "aria-hidden": true };
  return [
    svg(
      "svg",
      { class: "bold-face", ...frame },
      boldFace(card),
      prize && path("gold star", STAR, at(80, 21, 1.3)),
    ),
    svg(
      "svg",
      { class: "full-face", ...frame },
      fullFace(card),
      prize && path("gold", STAR, at(87, 13, 0.75)),
    ),
  ];
}
