/** The backs of the pack, drawn on a 100 by 140 card. Colours come from looks.css. */

import { svg } from "../../kit/dom.js";

/** One figure in rows, every other row shifted. @param {number} across @param {number} down @param {(x: number, y: number) => string} figure */
function tiled(across, down, figure) {
  const rows = Array.from({ length: Math.floor(108 / down) + 1 }, (_, row) =>
    Array.from({ length: 72 / across - (row % 2) }, (_, column) =>
      figure(14 + across * (column + (row % 2) / 2), 16 + down * row),
    ),
  );
  return rows.flat().join("");
}

const FISH = "M22 52c14-19 34-17 45-3l12-10c-2 9-2 17 0 26L67 55C56 69 36 71 22 52zm13-6a3 3 0 1 0 .1 0z";

/** From the back, as [paint, path, transform]. @type {Record<string, string[][]>} */
const PATTERNS = {
  fish: [
    ["trim", "M14 22q9-8 18 0t18 0 18 0 18 0M14 118q9-8 18 0t18 0 18 0 18 0"],
    ["emblem", FISH],
    ["emblem", FISH, "rotate(180 50 70)"],
  ],
  scales: [
    ["trim", tiled(18, 11, (x, y) => `M${x} ${y}a9 9 0 0 0 18 0`)],
    ["field", "M50 42 74 70 50 98 26 70z"],
    ["emblem", "M50 46 70 70 50 94 30 70zm0 12L40 70l10 12 10-12z"],
  ],
  shell: [
    ["trim", "M14 14h72v112H14z"],
    ["emblem", "M50 42c16 0 29 12 29 27L58 90l6 9H36l6-9-21-21c0-15 13-27 29-27z"],
    ["engraved", "M50 46v42M37 50l10 38M63 50 53 88M27 61l17 27M73 61 56 88"],
  ],
  moon: [
    ["trim", "M14 96q9-8 18 0t18 0 18 0 18 0M14 109q9-8 18 0t18 0 18 0 18 0M14 122q9-8 18 0t18 0 18 0 18 0"],
    ["emblem", "M52 26a26 26 0 1 0 22 38 22 22 0 0 1-22-38zM72 28l2 6 6 2-6 2-2 6-2-6-6-2 6-2z"],
  ],
};

export const BACKS = Object.keys(PATTERNS);

/** @param {string} name One of `BACKS`. */
export function backArt(name) {
  const pattern = PATTERNS[BACKS.includes(name) ? name : BACKS[0]];
  return svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    svg("rect", { class: "field", x: 6, y: 6, width: 88, height: 128, rx: 6 }),
    pattern.map(([paint, d, transform]) => svg("path", { class: paint, d, transform })),
  );
}
