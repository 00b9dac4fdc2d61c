/** How taps change a selection, and which of the server's moves go with it. */

import { faceValue } from "../cards/card.js";
import { parseMove } from "../moves.js";

/** @typedef {import("../../types.js").Selection} Selection */

/** @type {Selection} */
export const NOTHING = { cards: [], loose: [], builds: [] };

/** @param {string} text @returns {Selection} */
export function selectionOf(text) {
  const { played, loose, builds } = parseMove(text);
  return { cards: played, loose, builds };
}

/** @param {Selection} selection */
export const sizeOf = ({ cards, loose, builds }) => cards.length + loose.length + builds.length;

/** @template T @param {T[]} items @param {T} item */
export function toggled(items, item) {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** @param {string[]} cards */
const sum = (cards) => cards.reduce((total, card) => total + faceValue(card), 0);

/** The moves that use all of a selection, and perhaps more. @param {string[]} moves @param {Selection} selection */
export function movesUsing(moves, { cards, loose, builds }) {
  return moves.filter((text) => {
    const move = selectionOf(text);
    return (
      cards.every((card) => move.cards.includes(card)) &&
      loose.every((card) => move.loose.includes(card)) &&
      builds.every((value) => move.builds.includes(value))
    );
  });
}

/**
 * A hand card replaces the one before, unless together they count towards the one chosen build.
 * @param {Selection} selection
 * @param {string} card
 */
export function withHandCard(selection, card) {
  const { cards, loose, builds } = selection;
  const adding = builds.length === 1 && loose.length === 0 && sum([...cards, card]) <= builds[0];
  return { ...selection, cards: cards.includes(card) || adding ? toggled(cards, card) : [card] };
}

/**
 * Tapping a 5, a 3 and then the 8-build means both cards, unless the 3 has a move of its own with that build.
 * @param {Selection} selection
 * @param {number} value
 * @param {string[]} tapped The hand cards tapped this turn, latest last.
 * @param {string[]} moves
 */
export function withBuild(selection, value, tapped, moves) {
  const next = { ...selection, builds: toggled(selection.builds, value) };
  const alone = sizeOf(selection) === 1 && selection.cards.length === 1;
  if (!alone || movesUsing(moves, next).some((text) => !text.includes("+"))) return next;
  const runs = [2, 3, 4].map((length) => [...new Set(tapped.slice(-length))]);
  return { ...next, cards: runs.find((cards) => sum(cards) === value) ?? next.cards };
}

/** The fullest capture and the fullest build of each value that would complete a selection. @param {string[]} moves @param {Selection} selection */
export function completions(moves, selection) {
  const size = (/** @type {string} */ text) => sizeOf(selectionOf(text));
  const fuller = movesUsing(moves, selection).filter((text) => size(text) > sizeOf(selection));
  /** @type {Map<number, string>} */
  const best = new Map();
  for (const text of fuller.sort((a, b) => size(a) - size(b))) {
    const { played, value } = parseMove(text);
    // Captures come first, then those by several cards, then builds.
    best.set(played.length > 1 ? 0.5 : value, text);
  }
  return [...best].sort(([a], [b]) => a - b).map(([, text]) => text);
}
