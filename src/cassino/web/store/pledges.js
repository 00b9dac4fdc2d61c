/** The commitments that this browser saw before each deal, and the randomness that it then added. */

import { stored } from "./storage.js";

/** @typedef {{id: string, hand: number, commitment: string, randomness: string}} Pledge */

const KEPT = 200;
const pledges = stored("pledges", 1, /** @type {Pledge[]} */ ([]));

/** 256 random bits, in hex. */
export function randomHex() {
  return [...crypto.getRandomValues(new Uint8Array(32))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

/** @param {string} id @param {number} hand */
export function pledgeFor(id, hand) {
  return pledges.get().find((it) => it.id === id && it.hand === hand);
}

/**
 * Notes the server's commitment to a hand, and answers with the randomness to send. The first commitment seen stands.
 * @param {string} id
 * @param {number} hand
 * @param {string} commitment
 * @param {string} [randomness]
 */
export function pledge(id, hand, commitment, randomness = randomHex()) {
  const earlier = pledgeFor(id, hand);
  if (!earlier) pledges.update((all) => [{ id, hand, commitment, randomness }, ...all].slice(0, KEPT));
  return earlier?.randomness ?? randomness;
}
