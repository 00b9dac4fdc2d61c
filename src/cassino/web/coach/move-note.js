/** What a review says about one move. */

import { sentence } from "../learn/sentence.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { verdictBadge } from "./overview.js";
import { piecesOf, reasonList } from "./reasons.js";

/**
 * @param {object} spec
 * @param {string} spec.heading
 * @param {import("./judging.js").Judged} [spec.judged] Absent until the move has been judged.
 * @param {import("../table/table.js").Table} spec.table
 * @param {() => unknown} spec.retry
 */
export function moveNote({ heading, judged, table, retry }) {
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
          table.say(pressed ? t("coach.review.better", { move: better.label }) : heading, pressed ? "good" : "plain");
          table.element.scrollIntoView({ block: "nearest" });
        },
      },
      icon("bulb"),
      t("coach.review.show_better"),
    );
  return [
    judged
      ? h("p", null, verdictBadge(judged.verdict), " ", judged.summary)
      : h("p", { class: "muted" }, t("coach.review.pending")),
    judged && reasonList(better ? { cons: judged.played.cons } : judged.played),
    better && h("p", { class: "better-move" }, sentence(t("coach.review.better", { move: better.label }))),
    better && reasonList({ pros: better.pros }),
    h(
      "div",
      { class: "row" },
      showBetter,
      h("button", { class: `button retry${better ? " primary" : ""}`, onclick: retry }, icon("undo"), t("coach.review.retry")),
    ),
  ];
}
