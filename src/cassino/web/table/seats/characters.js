/** The computer's levels as characters: four animals that fish, each with kin who play as they do. */

import { copyOf, h, svg } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { seatName } from "./names.js";

/** @param {number} x @param {number} y @param {number} across @param {number} [down] */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;
/** Two alike, either side of the middle. @param {number} apart @param {number} y @param {number} size */
const pair = (apart, y, size) => oval(32 - apart, y, size) + oval(32 + apart, y, size);

const INK = "#26201c";
const WHITE = "#fffdf6";

/** On a 64 by 64 square, from the back: [colour, path] fills, and [colour, path, width] strokes. @type {Record<string, [string, string, number?][]>} */
const PORTRAITS = {
  novice: [
    ["#bfe6f2", "M0 0h64v64H0z"],
    ["#f2bd2f", oval(32, 66, 21, 17)],
    ["#ffd84d", oval(32, 33, 19, 18)],
    ["#ffd84d", "M31 17c-1-5-4-7-7-7M32 17c0-5 2-8 5-9", 3],
    ["#ffab70", pair(13, 38, 3.2)],
    [INK, pair(8, 30, 3)],
    [WHITE, oval(25, 29, 1) + oval(41, 29, 1)],
    ["#d9641c", oval(32, 42, 6.5, 4)],
    ["#f58a2b", "M22 40c3-1 5-6 10-6s7 5 10 6c-3 3.5-17 3.5-20 0z"],
    ["#5fb4d6", "M0 57q5.3-5 10.7 0t10.6 0 10.7 0 10.7 0 10.6 0T64 57v7H0z"],
  ],
  regular: [
    ["#d9e8c4", "M0 0h64v64H0z"],
    ["#d9772b", oval(32, 67, 21, 18)],
    ["#ee9440", "M12 30 13 9l15 9zM52 30 51 9l-15 9z"],
    ["#f7b9a6", "M16 24V14.5l7 4.5zM48 24V14.5L41 19z"],
    ["#ee9440", oval(32, 34, 21, 18)],
    ["#b85a1a", "M32 18v6M26.5 19l1 4M37.5 19l-1 4", 2],
    [WHITE, oval(32, 43, 10, 7.5)],
    ["#e9f2b0", pair(9, 32, 4)],
    [INK, oval(23.5, 32, 1.9, 3.2) + oval(40.5, 32, 1.9, 3.2)],
    ["#d4596b", "M29 38h6l-3 3.5z"],
    [INK, "M32 41.5c0 4-4 4-5 2.5M32 41.5c0 4 4 4 5 2.5M20 40 8 38M20 43 9 46M44 40l12-2M44 43l11 3", 1],
    ["#2f6fb3", "M18 50q14 7 28 0v4q-14 7-28 0z"],
    ["#f5c451", oval(32, 58, 3)],
  ],
  strong: [
    ["#f6dcb4", "M0 0h64v64H0z"],
    ["#6b452d", oval(32, 66, 20, 24) + pair(18, 23, 4.5)],
    ["#83573a", oval(32, 31, 20, 17)],
    ["#f0dfc4", "M14 37c6-5 11-2 18-6 7 4 12 1 18 6-3 15-33 15-36 0z"],
    [INK, pair(9.5, 28, 2.5)],
    [WHITE, oval(23.3, 27.2, 0.8) + oval(42.3, 27.2, 0.8)],
    [INK, "M27 33q5-3 10 0 0 4-5 5-5-1-5-5z"],
    [INK, "M32 38c0 4-5 4-6.5 2M32 38c0 4 5 4 7.5 1M21 37 9 36M21 40l-10 4M43 37l12-1M43 40l10 4", 1],
    ["#4a2e1c", "M19 23l7 1M38 23l6-2.5", 1.6],
    ["#c9372f", "M16 46q16 8 32 0l1 6q-17 8-34 0zM38 53l7-1 3 12h-8z"],
  ],
  expert: [
    ["#2f4d6e", "M0 0h64v64H0z"],
    ["#f5e6b0", oval(49, 15, 5)],
    ["#8fa3b5", oval(20, 68, 22, 14)],
    ["#eef1f2", "M24 29c-9 10 9 15 3 33", 11],
    ["#eef1f2", oval(26, 26, 13, 11)],
    ["#141c26", "M34 18C27 12 16 14 13 22 9 25 6 30 5 36c4-6 7-9 11-11 5-5 11-7 18-7z"],
    ["#f2b23a", "M37 24l24 8-25 1z"],
    ["#b87916", "M37 29.5 58 32", 0.8],
    ["#f5c451", oval(30, 25.5, 3)],
    [INK, oval(30.5, 25.5, 1.7)],
    [INK, `${oval(30, 25.5, 5)}M25 25l-8 1`, 1],
    ["#55677a", "M27 42l2 3M29 48l1 3M29.5 54v3", 1.4],
  ],
};

/** A tin fish stands for the plain programs that are no level. @type {[string, string, number?][]} */
const TIN_FISH = [
  ["#d5dde0", "M0 0h64v64H0z"],
  ["#6d8794", "M9 33c11-16 27-14 36-3l10-8v22l-10-8c-9 11-25 13-36-3z"],
  [WHITE, oval(20, 31, 2.5)],
  [WHITE, "M28 25v16M35 27v12", 1.5],
];

/** For a winner's head: 32 across and 22 high. */
export const CROWN = "M3 22 0 5l10 7 6-12 6 12 10-7-3 17z";

/** The colours of each portrait that its kin wear otherwise: the ground, the coat's shade and the coat. @type {Record<string, string[]>} */
const OWN_COLOURS = {
  novice: ["#bfe6f2", "#f2bd2f", "#ffd84d"],
  regular: ["#d9e8c4", "#d9772b", "#ee9440"],
  strong: ["#f6dcb4", "#6b452d", "#83573a"],
  expert: ["#2f4d6e", "#8fa3b5", "#eef1f2"],
};
const KIN_COLOURS = [
  ["#f7d9e3", "#76818d", "#9ba6b1"],
  ["#3f7f86", "#dccfb6", "#f7efdd"],
  ["#ffe9a3", "#3a3b44", "#595b68"],
  ["#4a3a6b", "#d77f9f", "#f2aec5"],
  ["#e8f3d2", "#3f76a8", "#69a3d4"],
];

/** @param {string} level */
export const isCharacter = (level) => Object.hasOwn(PORTRAITS, level);

/** Which of its family sits at a seat: 0 is the first of its level at the table. @param {(string | null)[]} levels @param {number} seat */
export function kinAt(levels, seat) {
  return levels.slice(0, seat).filter((level) => level === levels[seat]).length;
}

/** @param {string} level */
export function characterName(level, kin = 0) {
  if (!isCharacter(level)) return t(`level.${level}`);
  return t(kin ? `kin.${level}.${kin}` : `character.${level}`);
}

/** One line on how it plays, if it is a character. @param {string} level */
export function characterLine(level) {
  return isCharacter(level) ? t(`character_about.${level}`) : "";
}

/** @param {string} level @param {number} kin */
function portraitArt(level, kin) {
  const worn = (/** @type {string} */ own) => KIN_COLOURS[kin - 1]?.[OWN_COLOURS[level]?.indexOf(own)] ?? own;
  const shapes = (isCharacter(level) ? PORTRAITS[level] : TIN_FISH).map(([own, d, width]) =>
    svg(
      "path",
      width ? { d, fill: "none", stroke: worn(own), "stroke-width": width } : { d, fill: worn(own) },
    ),
  );
  return svg("svg", { viewBox: "0 0 64 64" }, shapes);
}

/** A round picture, as wide as the CSS `--portrait`. @param {string} level */
export function portrait(level, kin = 0) {
  const art = copyOf(`portrait ${level} ${kin}`, () => portraitArt(level, kin));
  return h("span", { class: "portrait", "aria-hidden": true }, art);
}

/** A computer's portrait, or a person's initial, which "You" has none of. @param {import("../../types.js").TableState} state @param {number} seat */
export function faceOf(state, seat) {
  const { levels = [] } = state;
  const [level, name] = [levels[seat], seatName(state, seat)];
  if (level) return portrait(level, kinAt(levels, seat));
  if (name === t("table.you"))
    return h("span", { class: "portrait own", "aria-hidden": true }, icon("person"));
  return h("span", {
    class: "portrait initial",
    "aria-hidden": true,
    "data-initial": /[\p{L}\p{N}]/u.exec(name)?.[0],
  });
}
