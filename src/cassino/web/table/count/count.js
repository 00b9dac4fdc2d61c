/** The count at the end of a hand: each point, its side and its reason. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { cardRow } from "../cards/card.js";
import { mayMove, pause } from "../playback/motion.js";
import { sound } from "../playback/sound.js";
import { shortName } from "../seats/names.js";
import { lengthText } from "./length.js";

/** @typedef {import("../../types.js").Score} Score */
/** @typedef {import("../../types.js").Award} Award */

/** An award for more cards than this shows their number, not their faces. */
const PICTURED_CARDS = 4;

/** How many of what an award counts a side has. @param {import("../../types.js").Counts | undefined} counts @param {Award} award */
export const countOf = (counts, { field }) => Number(Object(counts)[field] ?? 0);

/** @param {Score} score @param {Award} award */
const pointsFor = (score, award) => score.items.find(({ name }) => name === award.name)?.points ?? 0;

/** Why an award gave other points than its counts suggest. @param {Score[]} scores @param {Award} award @param {boolean} early */
function remark(scores, award, early) {
  const counts = scores.map((score) => countOf(score.counts, award));
  const scored = scores.some((score) => pointsFor(score, award) > 0);
  if (early) return scored ? null : t("count.undecided");
  if (award.cancels && Math.min(...counts) > 0) return t("count.cancelled");
  const tied = award.contest && counts.filter((count) => count === Math.max(...counts)).length > 1;
  return tied ? t(scored ? "count.shared" : "count.tied") : null;
}

/** @param {import("../../types.js").Leftovers} leftovers @param {string[]} names */
export function leftoversText({ cards, seat }, names) {
  const count = cards.length;
  if (count === 0) return t("count.no_leftovers");
  return seat === null
    ? t("count.unclaimed", { count })
    : t("count.leftovers", { count, name: shortName(names[seat]) });
}

/**
 * @param {object} spec
 * @param {Score[]} spec.scores
 * @param {import("../../types.js").TableRules} spec.rules
 * @param {boolean} [spec.counted_out] The hand stopped early, so only sure points scored.
 * @param {string[]} spec.sideNames
 * @param {number[]} [spec.totals] The game score after the hand.
 * @param {number | null} [spec.target]
 * @param {string[][]} [spec.captured] By side, to picture the cards that scored.
 * @param {number} [spec.first] The side to put first.
 * @param {boolean} [spec.reveal] Counts one item at a time.
 * @param {() => void} [spec.onrevealed]
 */
export function countElement({
  scores,
  rules,
  counted_out = false,
  sideNames,
  totals,
  target,
  captured,
  first = 0,
  reveal,
  onrevealed,
}) {
  const sides = scores.map((_, offset) => (first + offset) % scores.length);
  const items = rules.awards.filter(
    (award) => award.contest || scores.some(({ counts }) => countOf(counts, award)),
  );

  /** @param {Award} item @param {number} side */
  function cell(item, side) {
    const points = pointsFor(scores[side], item);
    const count = countOf(scores[side].counts, item);
    const few = item.cards.length <= PICTURED_CARDS;
    const cards = item.cards.filter((card) => few && captured?.[side].includes(card));
    const telling = item.contest || !few || (count > 0 && count !== points && item.cards.length !== 1);
    const evidence = cards.length ? cardRow(cards) : telling && h("span", { class: "muted" }, count);
    const award = points > 0 && h("b", { class: "points" }, `+${points}`);
    return h(
      "td",
      null,
      h(
        "span",
        { class: "award" },
        evidence,
        award,
        !evidence && !award && h("span", { class: "muted" }, "–"),
      ),
    );
  }

  /** @param {string} label @param {string | null} note @param {Node[]} cells */
  const row = (label, note, cells) =>
    h("tr", null, h("th", { scope: "row" }, label, note && h("small", null, note)), cells);
  const rows = items.map((item) =>
    row(
      t(`score.${item.name}`),
      remark(scores, item, counted_out),
      sides.map((side) => cell(item, side)),
    ),
  );
  const sums = sides.map((side) => h("td", null, scores[side].total));
  const game = sides.map((side) => h("td", null, totals?.[side]));
  const element = h(
    "table",
    { class: "count", "data-sides": sides.length },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        h("td"),
        sides.map((side) => h("th", { scope: "col" }, h("bdi", null, sideNames[side]))),
      ),
    ),
    h("tbody", null, rows),
    h(
      "tfoot",
      null,
      row(t("count.this_hand"), null, sums),
      totals && row(t("count.game"), target ? lengthText({ target }, rules.lowest_wins) : null, game),
    ),
  );

  /** @param {number} counted */
  function countUpTo(counted) {
    for (const [index, line] of rows.entries()) line.classList.toggle("pending", index >= counted);
    for (const [column, side] of sides.entries()) {
      const toCome = items.slice(counted).reduce((sum, item) => sum + pointsFor(scores[side], item), 0);
      sums[column].textContent = String(scores[side].total - toCome);
      game[column].textContent = String((totals?.[side] ?? 0) - toCome);
    }
  }

  async function countOut() {
    element.classList.add("revealing");
    element.setAttribute("aria-busy", "true");
    countUpTo(0);
    for (let counted = 1; counted <= items.length; counted++) {
      await pause(600);
      if (element.isConnected) sound("point");
      countUpTo(counted);
    }
    await pause(500);
    element.removeAttribute("aria-busy");
    if (element.isConnected) onrevealed?.();
  }

  if (reveal && mayMove()) countOut();
  else queueMicrotask(() => onrevealed?.());
  return element;
}
