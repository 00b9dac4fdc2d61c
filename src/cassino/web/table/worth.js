/** What a hand card counts, for the cards whose faces don't say. It only informs: the referee judges. */

import { cardText, faceValue } from "../cards/card.js";
import { t } from "../lib/words.js";

/** @typedef {import("../lib/types.js").RulesChoice["switches"]} Switches */

const HIGH_ACE = 14;
/** @type {Record<string, number>} */
const FINNISH = { "2S": 15, TD: 16 };

/** The values at which a card captures. @param {string} card @param {Switches} switches */
export function handValues(card, { courts, high_cards }) {
  const face = faceValue(card);
  if (face > 10 && courts !== "valued") return [];
  if (face === 1 && high_cards !== "none") return high_cards === "ace" ? [1, HIGH_ACE] : [HIGH_ACE];
  return [(high_cards === "finnish" && FINNISH[card]) || face];
}

/** Such as "K♣ counts 13." Null where the card shows its value, or has none. @param {string} card @param {Switches} [switches] */
export function worth(card, switches) {
  const [low, high] = switches ? handValues(card, switches) : [];
  if (high) return t("action.counts_either", { card: cardText(card), low, high });
  return low > 10 ? t("action.counts", { card: cardText(card), value: low }) : null;
}
