/** How the coach's reasons and figures are shown. */

import { h } from "../../kit/dom.js";
import { messageOf } from "../../kit/notices.js";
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

/**
 * An idea's sentence under its name, or the sentence that stands in for it.
 * @param {import("#api").IdeaJson | null} idea
 * @param {string} [otherwise]
 */
export function ideaElement(idea, otherwise) {
  if (!idea) return otherwise && h("p", { class: "idea" }, sentence(otherwise));
  const name = h("b", { class: "idea-name" }, t(`ideas.${idea.name}.name`));
  return h("p", { class: "idea", "data-idea": idea.name }, name, " ", sentence(idea.text));
}

/**
 * The reasons and figures behind a move, one tap away.
 * @param {{pros?: string[], cons?: string[], against_label?: string | null}} explained
 */
export function figures(explained) {
  const reasons = reasonList(explained);
  const move = explained.against_label;
  const compared = move && h("p", { class: "small muted" }, sentence(t("coach.compared", { move })));
  return (
    reasons &&
    h("details", { class: "reason-figures" }, h("summary", null, t("coach.figures")), compared, reasons)
  );
}

/** @param {unknown} error @param {() => unknown} retry */
export function failure(error, retry) {
  return h(
    "div",
    { class: "stack grow" },
    h("p", { class: "note bad", role: "alert" }, messageOf(error)),
    h("button", { class: "button", onclick: retry }, t("coach.again")),
  );
}
