/** What finished games leave behind, and that outlasts their place in the list: rated results and daily deals. */

import { collection } from "./collection.js";
import { isDaysTry, noteDay, savedDays } from "./days.js";
import { allGames, games, gamesEvents, isUnfinished } from "./games.js";
import { isText } from "./shapes.js";

/** @typedef {import("./games.js").SavedGame} SavedGame */
/** @typedef {import("#api").RatedGame & {at: number}} RatedResult */

/** The rating goes by this many of the latest. */
const MOST_RESULTS = 2000;
/** A rated game that is left this long has been given up. */
const ABANDONED_MS = 30 * 86_400_000;

/** Those of games that may have left the list. @type {import("./collection.js").Collection<RatedResult>} */
export const savedResults = collection("rated", {
  isSound: (result) => isText(result?.level) && typeof result.won === "boolean" && Number.isFinite(result.at),
  merge: (own, other) => (other.at > own.at ? other : own),
});

/** A hint or an undo stops a game from counting, unless it is then given up. @param {SavedGame} game @param {boolean} [isLeft] @returns {RatedResult | undefined} */
function resultOf(game, isLeft = Date.now() - game.updated > ABANDONED_MS) {
  const level = /** @type {RatedResult["level"] | undefined} */ (game.levels.find(Boolean));
  const isGivenUp = game.resigned || (isLeft && isUnfinished(game) && game.moved);
  const isPlayedOutUnaided = game.result && !game.hinted && game.undos === 0;
  return level && game.rated && (isGivenUp || isPlayedOutUnaided)
    ? { level, won: game.result === "won", at: game.updated }
    : undefined;
}

/** Oldest first. */
export async function ratedResults() {
  const [listed] = await Promise.all([allGames(), savedResults.load()]);
  const results = new Map(savedResults.entries());
  for (const game of listed) {
    const result = resultOf(game);
    if (result) results.set(game.id, result);
  }
  return [...results.values()].sort((a, b) => a.at - b.at).slice(-MOST_RESULTS);
}

/** For a game that is leaving the list. If it is unfinished, it is given up. @param {SavedGame} game */
export function keepResult(game) {
  const result = resultOf(game, true);
  if (result) savedResults.set(game.id, result);
}

/** How far the person's side ended ahead of the mean of the others, or behind where fewer is better. @param {SavedGame} game */
export function marginOf({ totals, sides, seat, lowestWins }) {
  const ours = totals[sides.findIndex((side) => side.includes(seat))];
  const theirs = (totals.reduce((sum, total) => sum + total, 0) - ours) / (totals.length - 1);
  return lowestWins ? theirs - ours : ours - theirs;
}

function noteMargins() {
  for (const game of games().filter(isDaysTry)) {
    const date = game.deal?.date ?? "";
    if (game.hands > 0 && savedDays.get(date)?.margin === undefined)
      noteDay(date, { margin: marginOf(game) });
  }
}

export function followResults() {
  gamesEvents.addEventListener("change", noteMargins);
  noteMargins();
}
