/** What a review says about one move. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { figures, ideaElement, piecesOf } from "../../parts/coach/reasons.js";
import { showMeButton } from "../../parts/coach/show-me.js";
import { sentence } from "../../table/cards/sentence.js";
import { verdictBadge } from "./overview.js";

/**
 * @param {object} spec
 * @param {string} spec.heading
 * @param {import("../../parts/coach/judging.js").Judged} [spec.judged] Absent until the move has been judged.
 * @param {import("../../table/table.js").Table} spec.table
 * @param {HTMLElement} spec.onward The way to the next costly move.
 * @param {() => unknown} spec.retry
 * @param {import("../../parts/coach/show-me.js").AskLines} spec.lines
 * @param {string} spec.analysis The path of the analysis board at this move.
 */
export function moveNote({ heading, judged, table, onward, retry, lines, analysis }) {
  const better = judged?.better;
  const showBetter =
    better &&
    h(
      "button",
      {
        class: "button",
        "aria-pressed": false,
        onclick: (/** @type {Event & {currentTarget: HTMLElement}} */ { currentTarget: button }) => {
          const pressed = button.getAttribute("aria-pressed") !== "true";
          button.setAttribute("aria-pressed", String(pressed));
          table.highlight(piecesOf((pressed ? better : judged.played).move));
          table.say(
            pressed ? t("coach.review.better", { move: better.label }) : heading,
            pressed ? "good" : "plain",
          );
          table.element.scrollIntoView({ block: "nearest" });
        },
      },
      t("coach.review.show_better"),
    );
  const again = { class: `button retry${better ? " primary" : ""}`, onclick: retry };
  const actions = h(
    "div",
    { class: "row" },
    onward,
    showBetter,
    judged && judged.verdict !== "forced" && showMeButton(lines, better ?? judged.played),
    h("button", again, t("coach.review.retry")),
    h("a", { class: "button", href: `#${analysis}` }, t("coach.board.open")),
  );
  if (!judged) return [h("p", { class: "muted" }, t("coach.review.pending")), actions];
  const verdict = h("p", null, verdictBadge(judged.verdict), " ", judged.summary);
  const instead =
    better && h("p", { class: "better-move" }, sentence(t("coach.review.better", { move: better.label })));
  const idea = ideaElement(judged.idea, better ? t("coach.lead.no_idea") : "");
  const behind = better ? { ...judged.played, pros: [] } : judged.played;
  return [
    h("div", { class: "stack" }, verdict, instead, idea),
    h("div", { class: "stack" }, actions, figures(behind)),
  ];
}
