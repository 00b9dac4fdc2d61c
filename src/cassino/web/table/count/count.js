/** The count at the end of a hand: each point, its side and its reason. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { cardRow } from "../cards/card.js";
import { mayMove, pause, skippable } from "../playback/motion.js";
import { sound } from "../playback/sound.js";
import { shortName } from "../seats/names.js";
import { lengthText } from "./length.js";
import { createRace } from "./race.js";

/** @typedef {import("../../types.js").Score} Score */
/** @typedef {import("../../types.js").Award} Award */

/** An award for more cards than this shows their number, not their faces. */
const PICTURED_CARDS = 4;
/** With more sides than this, a column has no room for cards. */
const PICTURED_SIDES = 4;
const AWARD_MS = 650;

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
 * @typedef {object} Count
 * @property {Score[]} scores
 * @property {import("../../types.js").TableRules} rules
 * @property {boolean} [counted_out] The hand stopped early, so only sure points scored.
 * @property {string[]} sideNames
 * @property {Element[][]} [faces] By side, its players' portraits.
 * @property {number[]} [totals] The game score after the hand.
 * @property {number | null} [target]
 * @property {string[][]} [captured] By side, to picture the cards that scored.
 * @property {number} [first] The side to put first.
 * @property {boolean} [reveal] Counts one award at a time.
 * @property {() => void} [onrevealed]
 */

/** @param {Count} count @param {Award} award @param {number} side */
function awardCell({ scores, captured }, award, side) {
  const points = pointsFor(scores[side], award);
  const count = countOf(scores[side].counts, award);
  const few = award.cards.length <= PICTURED_CARDS;
  const pictured = few && scores.length <= PICTURED_SIDES;
  const cards = award.cards.filter((card) => pictured && captured?.[side].includes(card));
  const telling = award.contest || !few || (count > 0 && count !== points && award.cards.length !== 1);
  const evidence = cards.length ? cardRow(cards) : telling && h("span", { class: "muted" }, count);
  const gain = points > 0 && h("b", { class: "points" }, `+${points}`);
  const nothing = !evidence && !gain && h("span", { class: "muted" }, "–");
  return h("td", null, h("span", { class: "award" }, evidence, gain, nothing));
}

/** @param {string} label @param {string | null} note @param {Node[]} cells */
function row(label, note, cells) {
  return h("tr", null, h("th", { scope: "row" }, label, note && h("small", null, note)), cells);
}

/** @param {HTMLElement} element @param {HTMLElement[]} rows @param {(counted: number) => void} countUpTo */
async function countOut(element, rows, countUpTo) {
  element.classList.add("revealing");
  element.setAttribute("aria-busy", "true");
  countUpTo(0);
  await skippable(document.documentElement, async () => {
    for (const [index, line] of rows.entries()) {
      await pause(AWARD_MS);
      if (!element.isConnected) return;
      if (mayMove() && line.querySelector(".points")) sound("point");
      countUpTo(index + 1);
    }
    await pause(AWARD_MS);
  });
  element.removeAttribute("aria-busy");
}

/** @param {Count} count */
export function countElement(count) {
  const {
    scores,
    rules,
    counted_out = false,
    sideNames,
    faces,
    totals,
    target,
    first = 0,
    onrevealed,
  } = count;
  const sides = scores.map((_, offset) => (first + offset) % scores.length);
  const awards = rules.awards.filter((it) => it.contest || scores.some(({ counts }) => countOf(counts, it)));
  const rows = awards.map((award) =>
    row(
      t(`score.${award.name}`),
      remark(scores, award, counted_out),
      sides.map((side) => awardCell(count, award, side)),
    ),
  );
  const [sums, game] = [0, 1].map(() => sides.map(() => h("td")));
  const runners = sides.map((side) => ({
    faces: faces?.[side],
    start: (totals?.[side] ?? 0) - scores[side].total,
  }));
  const race = totals && target ? createRace(runners, target) : null;
  const heads = sides.map((side, colour) =>
    h("th", { scope: "col", "data-colour": colour }, h("bdi", null, sideNames[side])),
  );
  const element = h(
    "table",
    { class: "count", "data-sides": sides.length },
    race && h("caption", { "aria-hidden": true }, race.element),
    h("thead", null, h("tr", null, h("td"), heads)),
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
      const toCome = awards.slice(counted).reduce((sum, award) => sum + pointsFor(scores[side], award), 0);
      sums[column].textContent = String(scores[side].total - toCome);
      game[column].textContent = String((totals?.[side] ?? 0) - toCome);
      race?.move(column, (totals?.[side] ?? 0) - toCome);
    }
  }

  if (count.reveal && mayMove())
    countOut(element, rows, countUpTo).then(() => element.isConnected && onrevealed?.());
  else {
    countUpTo(awards.length);
    queueMicrotask(() => onrevealed?.());
  }
  return element;
}
