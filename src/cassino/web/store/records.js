/** The record of each game's finished hands, which outlives its table. */

import { collection } from "./collection.js";
import { isText } from "./shapes.js";

/**
 * @typedef {object} KeptRecord
 * @property {string} text
 * @property {number} hands How many it holds.
 * @property {number} [updated] The game's, when this was fetched.
 * @property {string} [trail] That of its table, where this device had the table and has let it go.
 */

/** @type {import("./collection.js").Collection<KeptRecord>} */
export const records = collection("records", {
  isSound: (record) => isText(record?.text) && Number.isInteger(record.hands) && isText(record.trail ?? ""),
  merge: (own, other) => (other.text.length > own.text.length ? other : { ...other, ...own }),
});
