/** What finished games leave behind, and that outlasts their place in the list: rated results and daily deals. */

import { dailies, noteDay } from "./days.js";
import { games, gamesEvents, isUnfinished } from "./games.js";
import { stored } from "./storage.js";

/** @typedef {import("./games.js").SavedGame} SavedGame */
/** @typedef {import("#api").RatedGame & {at: number}} RatedResult */

const MOST_RESULTS = 2000;
/** A rated game that is left this long has been given up. */
const ABANDONED_MS = 30 * 86_400_000;
const saved = stored("rated", 1, /** @type {Record<string, RatedResult>} */ ({}));

/** @param {SavedGame} game */
export const isRated = ({ rated, hinted, undos }) => rated && !hinted && undos === 0;

/** Oldest first. */
export function ratedResults() {
  return Object.values(saved.get())
    .sort((a, b) => a.at - b.at)
    .slice(-MOST_RESULTS);
}

/** @param {SavedGame} game @param {boolean} won */
function noteResult({ id, levels, updated }, won) {
  const level = /** @type {RatedResult["level"] | undefined} */ (levels.find(Boolean));
  if (!level) return;
  const all = Object.entries({ ...saved.get(), [id]: { level, won, at: updated } });
  saved.set(Object.fromEntries(all.sort(([, a], [, b]) => a.at - b.at).slice(-MOST_RESULTS)));
}

/** @param {SavedGame} game */
export const giveUp = (game) => noteResult(game, false);

/** How far the person's side ended ahead of the mean of the others, or behind where fewer is better. @param {SavedGame} game */
export function marginOf({ totals, sides, seat, lowestWins }) {
  const ours = totals[sides.findIndex((side) => side.includes(seat))];
  const theirs = (totals.reduce((sum, total) => sum + total, 0) - ours) / (totals.length - 1);
  return lowestWins ? theirs - ours : ours - theirs;
}

function noteResults() {
  const [rated, days] = [saved.get(), dailies()];
  for (const game of games()) {
    const abandoned = isUnfinished(game) && game.moved && Date.now() - game.updated > ABANDONED_MS;
    const won = game.result === "won";
    if (isRated(game) && (game.result || abandoned) && rated[game.id]?.won !== won) noteResult(game, won);
    const date = game.deal?.date;
    const isNew = date && days[date]?.id === game.id && days[date].margin === undefined;
    if (isNew && game.hands > 0) noteDay(date, { margin: marginOf(game) });
  }
}

export function followResults() {
  gamesEvents.addEventListener("change", noteResults);
  noteResults();
}
