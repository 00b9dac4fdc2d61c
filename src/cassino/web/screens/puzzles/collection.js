/** The list of puzzles, a person's progress through it, and the filters on it. */

import { stored } from "../../store/storage.js";
import { api } from "../../transport/api.js";

/** @typedef {{id: string, grade: string, theme: string, preset: string, exact: boolean, number: number}} Listed */

export const FILTERS = /** @type {const} */ (["theme", "preset"]);

/** By id: "solved" at the first try, "helped" by a second try or the answer, or "tried" in vain so far. */
export const results = stored("puzzles", 1, /** @type {Record<string, string>} */ ({}));

/** @param {string | undefined} result */
export const isDone = (result) => result === "solved" || result === "helped";

/** @param {string | undefined} before @param {boolean} right @param {boolean} given The answer was asked for. */
export function resultAfter(before, right, given) {
  if (before && isDone(before)) return before;
  return !right ? "tried" : before || given ? "helped" : "solved";
}

/** @param {AbortSignal} signal @returns {Promise<Listed[]>} */
export async function allPuzzles(signal) {
  const { puzzles } = await api("/api/puzzles", { signal });
  return puzzles.map((puzzle, index) => ({ ...puzzle, number: index + 1 }));
}

/** @param {Listed[]} puzzles @param {URLSearchParams} query */
export function filtered(puzzles, query) {
  return puzzles.filter((puzzle) =>
    FILTERS.every((name) => !query.get(name) || query.get(name) === puzzle[name]),
  );
}

/** The first puzzle not yet done, looking on from `after` and then from the start. @param {Listed[]} puzzles */
export function nextOpen(puzzles, after = 0) {
  const done = results.get();
  const open = puzzles.filter((puzzle) => !isDone(done[puzzle.id]) && puzzle.number !== after);
  return open.find((puzzle) => puzzle.number > after) ?? open.at(0);
}

/** The path of a puzzle, or of the list, that keeps the filters. @param {URLSearchParams} query @param {Listed} [puzzle] */
export function pathOf(query, puzzle) {
  return `/puzzles${puzzle ? `/${puzzle.id}` : ""}${String(query) && `?${query}`}`;
}
