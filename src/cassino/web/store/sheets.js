/** The scorekeeper's finished games, by the id of their sheet. */

import { collection } from "./collection.js";
import { isRulesChoice, isText, listOf } from "./shapes.js";

/** @typedef {Record<string, number | null>} Entry One side's counts; null is a blank. */
/**
 * @typedef {object} Sheet As `/api/learn/score` takes it.
 * @property {string} preset
 * @property {Record<string, string | boolean>} switches
 * @property {number} players
 * @property {boolean} partnerships
 * @property {string[]} names
 * @property {number} first_dealer
 * @property {number | null} target
 * @property {number | null} hands
 * @property {Entry[][]} entries
 */
/**
 * @typedef {object} FinishedSheet
 * @property {Sheet} sheet
 * @property {number} ended In milliseconds.
 * @property {readonly string[]} sides With `totals`, what a list shows without adding the sheet up.
 * @property {readonly number[]} totals
 * @property {string} [sentTo] The last club that it was sent to.
 */

/** @type {import("./collection.js").Collection<FinishedSheet>} */
export const finishedSheets = collection("sheets", {
  isSound: (kept) =>
    isRulesChoice(kept?.sheet) &&
    Number.isFinite(kept.ended) &&
    listOf(isText)(kept.sides) &&
    listOf(Number.isInteger)(kept.totals),
});
