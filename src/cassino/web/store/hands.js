/** A few figures from each hand that the person has played, for the statistics. */

import { collection } from "./collection.js";
import { entriesOf, listOf } from "./shapes.js";

/**
 * @typedef {object} HandFigures
 * @property {number} at
 * @property {number} points
 * @property {number} others The mean of the other sides' points.
 * @property {Record<string, [number, number]>} awards By name: the points won, and those that all sides won.
 * @property {number} [loss] Points lost per decision, once the hand has been reviewed.
 */

/** By "<table>/<hand>". @type {import("./collection.js").Collection<HandFigures>} */
export const savedHands = collection("hands", {
  isSound: (hand) =>
    [hand?.at, hand?.points, hand?.others, hand?.loss ?? 0].every(Number.isFinite) &&
    entriesOf(listOf(Number.isFinite))(hand.awards),
  merge: (own, other) => ({ ...other, ...own }),
});

/** Oldest first. */
export const handFigures = () =>
  savedHands.load().then(() => savedHands.values().sort((a, b) => a.at - b.at));

/** @param {string} id @param {number} hand Counted from 1. */
export const figuresOf = (id, hand) => savedHands.get(`${id}/${hand}`);

/** @param {string} id @param {Pick<import("#api").Result, "index" | "scores">} result @param {number} side */
export function noteHand(id, { index, scores }, side, at = Date.now()) {
  if (figuresOf(id, index + 1)) return;
  /** @type {HandFigures["awards"]} */
  const awards = {};
  for (const [scorer, { items }] of scores.entries()) {
    for (const { name, points } of items) {
      const [won, all] = awards[name] ?? [0, 0];
      awards[name] = [won + (scorer === side ? points : 0), all + points];
    }
  }
  const points = scores[side].total;
  const others = (scores.reduce((sum, { total }) => sum + total, 0) - points) / (scores.length - 1);
  savedHands.update(`${id}/${index + 1}`, (noted) => noted ?? { at, points, others, awards });
}

/** The mean loss of the moves that were not forced. @param {{verdict: string, loss: number}[]} moves */
export function lossPerDecision(moves) {
  const chosen = moves.filter(({ verdict }) => verdict !== "forced");
  return chosen.length ? chosen.reduce((sum, { loss }) => sum + loss, 0) / chosen.length : undefined;
}

/** @param {string} id @param {number} hand @param {Parameters<typeof lossPerDecision>[0]} moves The person's own. */
export function noteLoss(id, hand, moves) {
  savedHands.update(`${id}/${hand}`, (figures) => figures && { ...figures, loss: lossPerDecision(moves) });
}
