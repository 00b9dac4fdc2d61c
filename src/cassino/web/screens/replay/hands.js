/** A record's hands, opened one at a time, and each moment of one as a table can draw it. */

import { t } from "../../kit/words.js";
import { api } from "../../transport/api.js";

/**
 * @typedef {import("#api").ReplayedHand} OpenedHand
 * @typedef {import("../../parts/records/record-source.js").RecordSource} RecordSource
 *
 * @typedef {object} Viewpoint
 * @property {number} seat
 * @property {string[]} names
 * @property {import("../../types.js").TableState["levels"]} levels
 * @property {number[][]} sides
 * @property {number | null} target
 */

/** The game, and its hand of this number. @param {string} record @param {number} number @param {AbortSignal} signal */
export async function openHand(record, number, signal) {
  const game = await api("/api/replay", { body: { record, hand: number }, signal });
  return { game, hand: /** @type {OpenedHand} */ (game.hands[number - 1]) };
}

/**
 * An address that names a hand the game does not have opens its first.
 * @param {string} record @param {number} number @param {AbortSignal} signal
 * @returns {ReturnType<typeof openHand>}
 */
export function openHandOrFirst(record, number, signal) {
  return openHand(record, number, signal).catch((error) => {
    if (error?.code !== "no_hand") throw error;
    if (number === 1) throw new Error(t("coach.review.no_record"));
    return openHandOrFirst(record, 1, signal);
  });
}

/** @param {Viewpoint} viewpoint @param {OpenedHand} hand @param {number} step @returns {import("../../types.js").TableState} */
export function stateAt(viewpoint, hand, step) {
  const { hands, table, builds, stock, turn, covered } = hand.positions[step];
  const over = step === hand.history.length;
  return {
    ...viewpoint,
    dealer: hand.dealer,
    hands,
    table,
    builds,
    covered,
    notes: hand.opening_notes,
    hand: hands[viewpoint.seat],
    hand_index: hand.index,
    turn: over ? null : turn,
    hand_counts: hands.map((cards) => cards.length),
    stock_count: stock.length,
    history: hand.history.slice(0, step),
    totals: hand.totals.map((total, side) => total - (over ? 0 : hand.scores[side].total)),
    result: over ? { leftovers: hand.leftovers } : null,
  };
}
