/** What the coach keeps about a person: reviewed hands, first tries at puzzles, and mistakes to try again. */

import { collection } from "./collection.js";
import { noteLoss } from "./hands.js";
import { isText, listOf, orNull } from "./shapes.js";
import { stored } from "./storage.js";

/** @typedef {import("#api").FaultBody} Fault */
/** @typedef {{at: number, faults: Fault[], found: string[]}} Review `found` has the idea of each good move. */
/** @typedef {{at: number, won: boolean, rating: number, idea: string | null}} Try */
/** @typedef {{code: string, at: number, due: number, streak: number}} Mistake `streak` counts right tries in a row. */

const MINUTE_MS = 60_000;
const DAY_MS = 1440 * MINUTE_MS;
/** Before a mistake comes back, by its streak. One that outlasts these has been learned. */
const INTERVALS = [10 * MINUTE_MS, DAY_MS, 4 * DAY_MS, 14 * DAY_MS];
const MOST_TRIES_SENT = 5000;

const areFaults = listOf((fault) => orNull(isText)(fault?.habit) && fault.loss >= 0);

/** By "<table>/<hand>". @type {import("./collection.js").Collection<Review>} */
export const reviews = collection("reviews", {
  isSound: (review) =>
    Number.isFinite(review?.at) && areFaults(review.faults) && listOf(isText)(review.found),
});

/** By the puzzle's id. @type {import("./collection.js").Collection<Try>} */
export const tries = collection("puzzle-tries", {
  isSound: (each) =>
    Number.isFinite(each?.at) && Number.isInteger(each.rating) && typeof each.won === "boolean",
  merge: (own, other) => (other.at < own.at ? other : own),
});

/** By "<table>/<hand>/<index>". @type {import("./collection.js").Collection<Mistake>} */
export const mistakes = collection("mistakes", {
  isSound: (each) => isText(each?.code) && [each.at, each.due, each.streak].every(Number.isFinite),
  merge: (own, other) => (other.at > own.at ? other : own),
});

export const bestRun = stored("puzzle-run", 1, 0);

// What earlier releases kept: each hand's faults, and each puzzle as "solved" at once, "helped" or "tried".
const earlierFaults = stored("faults", 1, /** @type {Record<string, Fault[]>} */ ({}));
const earlierTries = stored("puzzles", 1, /** @type {Record<string, string>} */ ({}));

/** By "<table>/<hand>", oldest first. @returns {Promise<Map<string, Review>>} */
export async function reviewedHands() {
  await reviews.load();
  const earlier = Object.entries(earlierFaults.get()).filter(
    ([key, faults]) => areFaults(faults) && !reviews.get(key),
  );
  return new Map([
    ...earlier.map(([key, faults]) => /** @type {[string, Review]} */ ([key, { at: 0, faults, found: [] }])),
    ...reviews.entries().sort(([, a], [, b]) => a.at - b.at),
  ]);
}

/** @param {string} id @param {number} hand @param {import("#api").JudgedMove[]} moves The person's own. */
export function noteReview(id, hand, moves) {
  const at = Date.now();
  const faults = moves.flatMap(({ better, habit, loss }) =>
    better ? [/** @type {Fault} */ ({ habit, loss })] : [],
  );
  const found = moves.flatMap(({ better, idea }) => (idea && !better ? [idea.name] : []));
  noteLoss(id, hand, moves);
  reviews.update(`${id}/${hand}`, (kept) => ({ at: kept?.at ?? at, faults, found }));
  for (const { index, verdict, puzzle: code } of moves)
    if (code && verdict !== "slip")
      mistakes.update(`${id}/${hand}/${index}`, (kept) => kept ?? { code, at, due: at, streak: 0 });
  return faults;
}

/** Oldest first. @returns {Promise<import("#api").FirstTry[]>} */
export async function firstTries() {
  await tries.load();
  const earlier = earlierTries.get();
  const later = tries.entries().filter(([id]) => !(id in earlier));
  return /** @type {import("#api").FirstTry[]} */ ([
    ...Object.entries(earlier).map(([id, result]) => ({ id, won: result === "solved" })),
    ...later
      .sort(([, a], [, b]) => a.at - b.at)
      .map(([id, { won, rating, idea }]) => ({ id, won, rating, idea })),
  ]).slice(-MOST_TRIES_SENT);
}

/** Only the first counts. @param {import("#api").PuzzleEntry} puzzle @param {boolean} won */
export function noteTry({ id, rating, theme }, won) {
  const first = { at: Date.now(), won, rating, idea: theme };
  return tries.update(id, (kept) => kept ?? first);
}

/** With their keys, the longest due first. */
export async function dueMistakes() {
  await mistakes.load();
  const due = mistakes
    .entries()
    .filter(([, { due, streak }]) => streak < INTERVALS.length && due <= Date.now());
  return due.sort(([, a], [, b]) => a.due - b.due);
}

/** @param {string} key @param {boolean} won */
export function noteRetry(key, won) {
  const at = Date.now();
  return mistakes.update(key, (kept) => {
    const streak = won ? (kept?.streak ?? 0) + 1 : 0;
    return kept && { ...kept, at, streak, due: at + (INTERVALS[streak] ?? 0) };
  });
}
