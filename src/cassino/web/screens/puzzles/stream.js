/** Which puzzle comes next: one picked for the person, or a new one mined once those run out. */

import { t } from "../../kit/words.js";
import { randomHex } from "../../store/pledges.js";
import { firstTries, reviewedHands } from "../../store/practice.js";
import { api } from "../../transport/api.js";

/** @typedef {import("#api").Wish} Wish */

const LATEST_HANDS = 12;
const MOST_HANDS_MINED = 40;

/** The idea that has cost most in the latest reviewed hands. */
async function weakness() {
  const latest = [...(await reviewedHands()).values()].slice(-LATEST_HANDS);
  /** @type {Map<Wish["weakness"], number>} */
  const costs = new Map();
  for (const { habit, loss } of latest.flatMap(({ faults }) => faults))
    if (habit) costs.set(habit, (costs.get(habit) ?? 0) + loss);
  return [...costs].sort(([, a], [, b]) => b - a).at(0)?.[0];
}

/** The person's rating, and the id of the puzzle that suits the wish, if one is left. @param {Wish} wish @param {AbortSignal} signal */
export async function pick(wish, signal) {
  const tries = [...(await firstTries()), ...(wish.tries ?? [])].slice(-5000);
  return api("/api/practice/next", { body: { ...wish, tries, weakness: await weakness() }, signal });
}

/** Its id or its code. @param {Wish} wish @param {AbortSignal} signal @param {() => unknown} onmining */
export async function nextPuzzle(wish, signal, onmining) {
  const { id } = await pick(wish, signal);
  if (id) return id;
  onmining();
  const { preset, switches, theme } = wish;
  for (let hands = 0; hands < MOST_HANDS_MINED; hands++) {
    const { code } = await api("/api/practice/mine", {
      body: { preset, switches, theme, seed: randomHex() },
      signal,
    });
    if (code) return code;
  }
  throw new Error(t("coach.puzzles.none"));
}

/** @param {URLSearchParams} query */
export const themeOf = (query) => /** @type {Wish["theme"]} */ (query.get("theme") || undefined);
