/** The margin that one seat could expect, move by move. */

import { fill, svg } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { signed } from "../../parts/coach/reasons.js";

const [WIDTH, HEIGHT] = [340, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 332, 10, 140];
const LEAST_REACH = 2;

/** @typedef {{index: number, margin: number, loss: number}} Point `loss` is 0 unless the move was a fault. */

/** @param {number} steps The last step, at which the hand is over. @param {(index: number) => void} onpick */
export function createGraph(steps, onpick) {
  const element = svg("svg", { class: "margin-graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  const cursor = svg("line", { class: "cursor", y1: TOP - 6, y2: BOTTOM + 6 });
  const x = (/** @type {number} */ index) => LEFT + 6 + ((RIGHT - LEFT - 6) * index) / Math.max(steps, 1);
  /** @type {Point[]} */
  let shown = [];

  element.addEventListener("click", (event) => {
    const box = element.getBoundingClientRect();
    const at = ((event.clientX - box.left) / box.width) * WIDTH;
    // Faults pull harder, since they are what a finger is aiming at.
    const distance = (/** @type {Point} */ point) => Math.abs(x(point.index) - at) - (point.loss ? 8 : 0);
    const [nearest] = [...shown].sort((a, b) => distance(a) - distance(b));
    if (nearest) onpick(nearest.index);
  });

  /** @param {Point[]} points In order. */
  function draw(points) {
    shown = points;
    const high = Math.max(LEAST_REACH, ...points.map((point) => point.margin + point.loss));
    const low = Math.min(-LEAST_REACH, ...points.map((point) => point.margin));
    const y = (/** @type {number} */ margin) => BOTTOM - ((BOTTOM - TOP) * (margin - low)) / (high - low);
    const every = [1, 2, 5, 10].find((step) => (high - low) / step <= 6) ?? 20;
    const ticks = [];
    for (let tick = Math.ceil(low / every) * every; tick <= high; tick += every) ticks.push(tick);
    const path = points.flatMap(({ index, margin, loss }) =>
      [margin + loss, margin].map((m) => `${x(index)},${y(m)}`),
    );
    const ends = points.length ? [points[points.length - 1], points[0]] : [];
    const ground = ends.map(({ index }) => `${x(index)},${y(0)}`);
    const description = t("coach.review.graph_spoken", {
      margins: points.map((point) => signed(point.margin)),
    });
    element.setAttribute("aria-label", description);
    fill(
      element,
      ticks.map((tick) => [
        svg("line", { class: tick ? "grid" : "zero", x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
        svg("text", { x: LEFT - 5, y: y(tick) + 4 }, signed(tick).slice(0, -2)),
      ]),
      svg("polygon", { class: "area", points: [...path, ...ground].join(" ") }),
      cursor,
      svg("polyline", { class: "trace", points: path.join(" ") }),
      points.map(({ index, margin, loss }) => [
        loss > 0 &&
          svg("line", { class: "drop", x1: x(index), x2: x(index), y1: y(margin + loss), y2: y(margin) }),
        svg("circle", {
          class: loss ? "fault" : "point",
          cx: x(index),
          cy: y(margin),
          r: loss || index === steps ? 4 : 2,
        }),
      ]),
    );
  }

  /** @param {number} index */
  function point(index) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(index)));
  }

  return { element, draw, point };
}
