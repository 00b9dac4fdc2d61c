/** The parts of a review that sum a hand up. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { signed } from "../../parts/coach/reasons.js";
import { sentence } from "../../table/cards/sentence.js";

/** @typedef {import("../../parts/coach/judging.js").Judged} Judged */
/** @typedef {import("#api").BalanceJson} Balance */

const COSTLIEST = 3;

/** @param {string} verdict */
export function verdictBadge(verdict) {
  return h("span", { class: `badge verdict ${verdict}` }, t(`coach.verdict.${verdict}`));
}

/** @param {Judged[]} moves One seat's. @param {(index: number) => void} onpick */
export function costliestMoves(moves, onpick) {
  const faults = moves.filter((move) => move.better).sort((a, b) => b.loss - a.loss);
  if (!faults.length) return h("p", { class: "note good" }, t("coach.review.no_faults"));
  /** @param {Judged} move */
  const row = ({ index, played, better, loss, habit }) =>
    h(
      "button",
      { class: "tile costly", "data-key": `costly ${index}`, onclick: () => onpick(index) },
      h("b", { class: "loss" }, signed(-loss)),
      h(
        "span",
        null,
        sentence(t("coach.review.numbered", { number: index + 1, move: played.label })),
        h("small", null, sentence(t("coach.review.better", { move: better?.label ?? "" }))),
        habit && h("small", { class: "idea-name" }, t(`ideas.${habit}.name`)),
      ),
    );
  return [h("h2", null, t("coach.review.costliest")), faults.slice(0, COSTLIEST).map(row)];
}

/** @param {Balance} balance @param {boolean} partnerships */
export function balanceTable(balance, partnerships) {
  const parts = /** @type {const} */ (["luck", "own", "partner", "opponents", "rest", "margin"]);
  const rows = parts
    .filter((part) => partnerships || part !== "partner")
    .map((part) =>
      h(
        "tr",
        { "data-part": part },
        h("th", { scope: "row" }, t(`coach.part.${part}`)),
        h("td", null, signed(balance[part])),
      ),
    );
  return [
    h("h2", null, t("coach.review.balance")),
    h("p", null, balance.text),
    h("table", { class: "data balance" }, h("tbody", null, rows)),
    h("p", { class: "small muted" }, t("coach.review.method")),
  ];
}

/** @param {{name: string, loss?: number}[]} players */
export function lossTable(players) {
  const rows = players.map(({ name, loss }) =>
    h("tr", null, h("th", { scope: "row" }, h("bdi", null, name)), h("td", null, loss?.toFixed(2) ?? "–")),
  );
  return [
    h("h2", null, t("coach.review.per_decision")),
    h("table", { class: "data balance losses" }, h("tbody", null, rows)),
  ];
}
