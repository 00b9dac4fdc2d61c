/** Asking the server to judge moves a few at a time. */

import { api } from "../../transport/api.js";

/** @typedef {{record: string, hand: number}} Source A hand of a record, counted from 1. */
/** @typedef {import("#api").JudgedMove} Judged */
/** @typedef {import("#api").ReviewedHand} Story A finished hand, with every card open. */

const MOVES_A_REQUEST = 3;

/** @param {Source} source @param {AbortSignal} signal @returns {Promise<Story>} */
export function storyOf(source, signal) {
  return api("/api/review", { body: source, signal });
}

/** @param {Story} story @param {number} step @param {number} seat */
export function stateAt({ positions, names, sides, history }, step, seat) {
  const { hands, stock, turn, ...shown } = positions[step];
  const hand_counts = hands.map((hand) => hand.length);
  const state = {
    ...shown,
    seat,
    names,
    sides,
    hands,
    hand: hands[seat],
    hand_counts,
    stock_count: stock.length,
  };
  return { ...state, turn: step < history.length ? turn : null };
}

/** Where in the history the moves are: all of them, or one seat's. @param {Story} story @param {number} [seat] */
export function turnsOf({ history }, seat) {
  return history.flatMap((play, index) => (play.refused || (seat ?? play.seat) !== play.seat ? [] : [index]));
}

/**
 * @param {Source} source
 * @param {number[]} turns
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Judged[]>}
 */
export async function* judge(source, turns, signal) {
  for (let first = 0; first < turns.length; first += MOVES_A_REQUEST) {
    const body = { ...source, moves: turns.slice(first, first + MOVES_A_REQUEST) };
    yield (await api("/api/review/moves", { body, signal })).moves;
  }
}

/** @param {Source} source @param {number[]} turns @param {AbortSignal} signal */
export async function judgeAll(source, turns, signal) {
  const all = [];
  for await (const moves of judge(source, turns, signal)) all.push(...moves);
  return all;
}
