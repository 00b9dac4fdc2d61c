/** Charts. Each has its figures in words too. */

import { h, svg } from "../kit/dom.js";

const [WIDTH, HEIGHT] = [340, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, 334, 8, 142];
const MOST_TICKS = 5;

/** Round values that span a range. @param {number} low @param {number} high */
function ticksFor(low, high) {
  const rough = (high - low || 1) / MOST_TICKS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const [first, last] = [
    Math.floor(low / step),
    Math.max(Math.ceil(high / step), Math.floor(low / step) + 1),
  ];
  return Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(6)),
  );
}

/**
 * @param {object} spec
 * @param {string} spec.description
 * @param {number[][]} spec.lines The first is the person's, and any other is dashed.
 * @param {number[]} [spec.spread] Drawn as a band either side of the first line.
 * @param {{value: number, label: string}[]} [spec.marks]
 * @param {boolean} [spec.fromZero]
 */
export function lineChart({ description, lines, spread = [], marks = [], fromZero = false }) {
  const [own] = lines;
  const band = [1, -1].map((sign) => spread.map((half, index) => own[index] + sign * half));
  const values = [
    ...lines.flat(),
    ...band.flat(),
    ...marks.map(({ value }) => value),
    ...(fromZero ? [0] : []),
  ];
  const ticks = ticksFor(Math.min(...values), Math.max(...values));
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  const x = (/** @type {number} */ index) =>
    LEFT + (RIGHT - LEFT) * (own.length > 1 ? index / (own.length - 1) : 0.5);
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const path = (/** @type {number[]} */ line) => line.map((value, index) => `${x(index)},${y(value)}`);
  /** @param {string} kind @param {number} value */
  const rule = (kind, value) => svg("line", { class: kind, x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value) });
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    ticks.map((tick) => [
      rule("grid", tick),
      svg("text", { class: "tick", x: LEFT - 5, y: y(tick) + 4 }, tick),
    ]),
    svg("polygon", { class: "band", points: [...path(band[0]), ...path(band[1]).reverse()].join(" ") }),
    marks.map(({ value, label }) => [
      rule("mark", value),
      svg("text", { x: LEFT + 4, y: y(value) - 3 }, label),
    ]),
    lines.map((line, index) =>
      svg("polyline", { class: index ? "other" : "own", points: path(line).join(" ") }),
    ),
    svg("circle", { cx: x(own.length - 1), cy: y(own[own.length - 1]), r: 3.5 }),
  );
}

/** @param {{label: string, share: number, figure: string}[]} rows `share` is from 0 to 1. */
export function bars(rows) {
  const lines = rows.map(({ label, share, figure }) => {
    const bar = h("span", { class: "bar", "aria-hidden": true });
    bar.style.setProperty("--share", `${100 * share}%`);
    return h("li", null, h("bdi", null, label), bar, h("b", null, figure));
  });
  return h("ul", { class: "bars" }, lines);
}

/** Each value as the mean of itself and of those just before it. @param {number[]} values @param {number} span */
export const smoothed = (values, span) =>
  values.map((_, index) => mean(values.slice(Math.max(0, index + 1 - span), index + 1)));

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
