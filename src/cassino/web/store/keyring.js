/**
 * The tokens that this browser has at servers' tables, or has asked for. Each has a storage key of its own, so
 * no tab can write over another's, and each is kept before it is sent, so a lost answer loses no seat.
 */

import { stored, storedNames } from "./storage.js";

/** @typedef {{id: string, token: string}} Key */

const PREFIX = "seat.";
/** How long a token that opens nothing may yet be on its way to the server. */
const PATIENCE_MS = 86_400_000;

/** Holds the time when it was kept. @param {Key} key */
const slot = ({ id, token }) => stored(`${PREFIX}${id}.${token}`, 1, 0);

/** @param {Key} key */
export const keepKey = (key) => slot(key).set(Date.now());

/** @returns {Key[]} */
export function keys() {
  return storedNames(PREFIX, 1).map((name) => {
    const [, id, token] = name.split(".");
    return { id, token };
  });
}

/** For a token that the server does not know. @param {Key} key */
export function dropIfStale(key) {
  if (Date.now() - slot(key).get() > PATIENCE_MS) slot(key).remove();
}

/** @param {string} id */
export function dropKeys(id) {
  for (const key of keys()) if (key.id === id) slot(key).remove();
}
