/** A few figures from each hand that the person has played, for the statistics. */

import { stored } from "./storage.js";

/**
 * @typedef {object} HandFigures
 * @property {number} at
 * @property {number} points
 * @property {number} others The mean of the other sides' points.
 * @property {Record<string, [number, number]>} awards By name: the points won, and those that all sides won.
 * @property {number} [loss] Points lost per decision, once the hand has been reviewed.
 */

const MOST_HANDS = 1000;
/** By "<table>/<hand>". */
const saved = stored("hands", 1, /** @type {Record<string, HandFigures>} */ ({}));

/** Oldest first. */
export const handFigures = () => Object.values(saved.get()).sort((a, b) => a.at - b.at);

/** @param {string} id @param {number} hand Counted from 1. @returns {HandFigures | undefined} */
export const figuresOf = (id, hand) => saved.get()[`${id}/${hand}`];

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
  const hands = Object.entries({ ...saved.get(), [`${id}/${index + 1}`]: { at, points, others, awards } });
  saved.set(Object.fromEntries(hands.sort(([, a], [, b]) => a.at - b.at).slice(-MOST_HANDS)));
}

/** The mean loss of the moves that were not forced. @param {{verdict: string, loss: number}[]} moves */
export function lossPerDecision(moves) {
  const chosen = moves.filter(({ verdict }) => verdict !== "forced");
  return chosen.length ? chosen.reduce((sum, { loss }) => sum + loss, 0) / chosen.length : undefined;
}

/** @param {string} id @param {number} hand @param {Parameters<typeof lossPerDecision>[0]} moves The person's own. */
export function noteLoss(id, hand, moves) {
  const figures = figuresOf(id, hand);
  if (figures)
    saved.update((all) => ({ ...all, [`${id}/${hand}`]: { ...figures, loss: lossPerDecision(moves) } }));
}
