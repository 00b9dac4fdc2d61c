/** The race to the target: a lane for each side, which the count moves along. */

import { h, setNumbers } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";

/** @param {{faces?: Element[], start: number}[]} runners In the order of their colours. @param {number} target */
export function createRace(runners, target) {
  const share = (/** @type {number} */ points) => Math.max(0, Math.min(1, points / target));
  const lanes = runners.map(({ faces, start }, colour) => {
    const lane = h(
      "div",
      { class: "lane", "data-colour": colour },
      h("i"),
      h("span", { class: "runner" }, faces),
    );
    return setNumbers(lane, { start: share(start) });
  });
  const finish = h("div", { class: "finish" }, icon("flag"), target);
  return {
    element: h("div", { class: "race" }, h("div", { class: "lanes" }, lanes), finish),
    /** @param {number} lane @param {number} points */
    move: (lane, points) => void setNumbers(lanes[lane], { run: share(points) }),
  };
}
