/** The clubs that this browser belongs to, by id. */

import { collection } from "./collection.js";
import { conforming, isText, listOf } from "./shapes.js";

const BLANK = {
  token: "",
  title: "",
  /** A game may begin without them: they wait at an open table, or are in a tournament. */
  expectant: false,
  /** Their games in play that they have been told of. @type {string[]} */
  told: [],
};
/** @typedef {typeof BLANK} Membership */

/** @type {import("./collection.js").Collection<Membership>} */
export const memberships = collection("memberships", {
  isSound: (membership) => isText(membership?.token),
  tidy: (membership) => conforming(membership, BLANK, { told: listOf(isText) }),
  atStart: () => true,
});

/** @param {string} id @param {string} token @param {string} title */
export const keepMembership = (id, token, title) => memberships.set(id, { ...BLANK, token, title });
