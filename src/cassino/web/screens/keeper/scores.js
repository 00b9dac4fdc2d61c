/** A sheet added up: the totals, and each hand item by item. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";

/** @typedef {import("#api").SheetHand} ScoredHand */
/** @typedef {import("#api").SheetStanding} Standing */

/** @param {Standing} standing */
export function totalsBoard({ sides, totals, winners, terms, status, is_over, notes, hands }) {
  const boxes = sides.map((side, at) =>
    h(
      "li",
      { class: winners.includes(at) ? "winner" : null },
      h("span", null, side),
      h("strong", null, totals[at]),
    ),
  );
  return h(
    "section",
    { class: "panel stack keeper-board", tabindex: -1, "aria-label": t("keeper.totals") },
    h("ul", { class: "keeper-totals" }, boxes),
    h("p", { class: is_over ? "note good" : null }, h("strong", null, status)),
    (is_over ? (hands.filter((hand) => hand.counted).at(-1)?.notes ?? []) : notes).map((note) =>
      h("p", { class: "small" }, note),
    ),
    h("p", { class: "muted small" }, terms),
  );
}

/** @param {ScoredHand} hand @param {readonly string[]} sides */
function itemised({ rows, points, totals, counted }, sides) {
  /** @param {string} what @param {readonly (number | string)[]} values */
  const row = (what, values) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        what.split(/(?=[(（])/).map((part, at) => (at ? h("small", null, part) : part)),
      ),
      values.map((value) => h("td", null, value)),
    );
  return h(
    "table",
    { class: "data keeper-items", "data-many": sides.length > 2 },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        h("td"),
        sides.map((side) => h("th", { scope: "col" }, h("span", null, side))),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map((item) =>
        row(
          item.what,
          item.points.map((value) => value || "–"),
        ),
      ),
    ),
    h("tfoot", null, row(t("keeper.this_hand"), points), counted && row(t("keeper.running"), totals)),
  );
}

/** @param {Standing} standing @param {number} index @param {import("../../kit/dom.js").Child} [actions] */
export function handPanel({ hands, sides, is_over }, index, actions) {
  const hand = hands[index];
  const number = index + 1;
  return h(
    "details",
    { class: "keeper-hand", open: number === hands.length },
    h("summary", null, t("keeper.hand_result", { number, points: hand.points.join(" – ") })),
    !hand.counted && h("p", { class: "note" }, t("keeper.not_counted")),
    itemised(hand, sides),
    !is_over && hand.notes.map((note) => h("p", { class: "small" }, note)),
    actions,
  );
}
