/** The commitments that this browser saw before each deal, and the randomness that it then added. */

import { collection } from "./collection.js";
import { isText } from "./shapes.js";

/** @typedef {{id: string, hand: number, commitment: string, randomness: string}} Pledge */

/** By "<table>/<hand>". @type {import("./collection.js").Collection<Pledge>} */
export const pledges = collection("pledges", {
  isSound: (pledge) => [pledge?.id, pledge?.commitment, pledge?.randomness].every(isText),
});

/** 256 random bits, in hex. */
export function randomHex() {
  return [...crypto.getRandomValues(new Uint8Array(32))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

/** @param {string} id @param {number} hand */
export function pledgeFor(id, hand) {
  return pledges.get(`${id}/${hand}`);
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
  if (!earlier) pledges.update(`${id}/${hand}`, (first) => first ?? { id, hand, commitment, randomness });
  return earlier?.randomness ?? randomness;
}
