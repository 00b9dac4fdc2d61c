/** The count at the end of a hand: each point, its side and its reason. */

import { cardRow } from "../cards/card.js";
import { h } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { mayMove, pause } from "./motion.js";
import { shortName } from "./names.js";

/** @typedef {import("../lib/types.js").Score} Score */

/** In the order of counting. */
const ITEMS = [
  "most_cards",
  "most_spades",
  "spades",
  "jack_of_spades",
  "big_cassino",
  "little_cassino",
  "aces",
  "last_capture",
  "sweeps",
];
/** The count that decides an item. @type {Record<string, "cards" | "spades" | "aces" | "sweeps">} */
const COUNTED = {
  most_cards: "cards",
  most_spades: "spades",
  spades: "spades",
  aces: "aces",
  sweeps: "sweeps",
};
/** The cards that earn an item. @type {Record<string, RegExp>} */
const EARNED_BY = { big_cassino: /TD/, little_cassino: /2S/, jack_of_spades: /JS/, aces: /^A/ };

/** @param {Score} score @param {string} item */
const pointsFor = (score, item) => score.items.find(({ name }) => name === item)?.points ?? 0;
/** @param {Score} score @param {string} item */
const countFor = (score, item) => (score.counts ?? score.tally)?.[COUNTED[item]];

/** Items that scored, and those whose not scoring needs a word. @param {Score[]} scores */
function itemsOf(scores) {
  const scored = (/** @type {string} */ item) => scores.some((score) => pointsFor(score, item) > 0);
  /** @type {Record<string, boolean>} */
  const always = {
    most_cards: true,
    most_spades: !scored("spades"),
    sweeps: scores.some((score) => countFor(score, "sweeps")),
  };
  return ITEMS.filter((item) => scored(item) || always[item]);
}

/** @param {Score[]} scores @param {string} item */
function remark(scores, item) {
  const scorers = scores.filter((score) => pointsFor(score, item) > 0).length;
  if (item.startsWith("most_") && scorers !== 1) return t(scorers ? "count.shared" : "count.tied");
  const cancelled =
    item === "sweeps" && scores.some((score) => pointsFor(score, item) < (countFor(score, item) ?? 0));
  return cancelled ? t("count.cancelled") : null;
}

/** @param {import("../lib/types.js").Leftovers} leftovers @param {string[]} names */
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
 * @param {string[]} spec.sideNames
 * @param {number[]} [spec.totals] The game score after the hand.
 * @param {number | null} [spec.target]
 * @param {string[][]} [spec.captured] By side, to picture the cards that scored.
 * @param {number} [spec.first] The side to put first.
 * @param {boolean} [spec.reveal] Counts one item at a time.
 * @param {() => void} [spec.onrevealed]
 */
export function countElement({ scores, sideNames, totals, target, captured, first = 0, reveal, onrevealed }) {
  const sides = scores.map((_, offset) => (first + offset) % scores.length);
  const items = itemsOf(scores);

  /** @param {string} item @param {number} side */
  function cell(item, side) {
    const points = pointsFor(scores[side], item);
    const cards = captured?.[side].filter((card) => EARNED_BY[item]?.test(card)) ?? [];
    const count =
      item === "aces" || (item === "sweeps" && !remark(scores, item))
        ? undefined
        : countFor(scores[side], item);
    const evidence = cards.length
      ? cardRow(cards)
      : count !== undefined && h("span", { class: "muted" }, count);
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
      t(`score.${item}`),
      remark(scores, item),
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
      totals && row(t("count.game"), target ? t("length.target", { count: target }) : null, game),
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
