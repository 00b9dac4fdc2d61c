/** How the coach's reasons and figures are shown. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { sentence } from "../../table/cards/sentence.js";
import { parseMove } from "../../table/moves.js";

/** @param {{pros?: string[], cons?: string[]}} reasons */
export function reasonList({ pros = [], cons = [] }) {
  /** @param {"pro" | "con"} kind @param {string} text */
  const item = (kind, text) =>
    h(
      "li",
      { class: kind },
      h(
        "span",
        { class: "reason-mark", role: "img", "aria-label": t(`coach.mark.${kind}`) },
        kind === "pro" ? "+" : "−",
      ),
      h("span", null, sentence(text)),
    );
  const items = [...pros.map((text) => item("pro", text)), ...cons.map((text) => item("con", text))];
  return items.length > 0 && h("ul", { class: "reasons" }, items);
}

/** The cards and builds of a move, for `table.highlight`. @param {string} move */
export function piecesOf(move) {
  const { played, loose, builds } = parseMove(move);
  return { cards: [...played, ...loose], builds };
}

/** Such as "+2.5", with a true minus sign. @param {number} points */
export function signed(points) {
  const size = Math.abs(points).toFixed(1);
  return Number(size) === 0 ? size : `${points > 0 ? "+" : "−"}${size}`;
}
