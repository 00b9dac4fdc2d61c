/** The daily deals that the person has tried, by date, and their streak. */

import { collection } from "./collection.js";

/**
 * @typedef {object} Day
 * @property {string} id The table of the counted try.
 * @property {number} at When it began, in milliseconds since 1970.
 * @property {number} zone Minutes behind UTC, where it began.
 * @property {number} [margin] Once it is finished.
 * @property {number} [expert] The margin that `expert` had with the same cards.
 */

const DAY_MS = 86_400_000;

/** @type {import("./collection.js").Collection<Day>} */
export const savedDays = collection("daily", {
  isSound: (day) => [day?.at, day?.zone, day?.margin ?? 0, day?.expert ?? 0].every(Number.isFinite),
  tidy: (day) =>
    Number.isFinite(Number(new Date(day.at - day.zone * 60_000))) ? day : { ...day, at: 0, zone: 0 },
  merge: (own, other) => (own.id === other.id ? { ...other, ...own } : own),
  atStart: () => true,
});

export const dailies = () => Object.fromEntries(savedDays.entries());

/** Whether a game is the counted try at a day's deal. @param {import("./games.js").SavedGame} game */
export const isDaysTry = ({ id, deal }) => savedDays.get(deal?.date ?? "")?.id === id;

/** Whether the person met its cards for the first time, so that it tells how they play. @param {import("./games.js").SavedGame} game */
export const isFirstSight = (game) => !game.practice || isDaysTry(game);

/** @param {number} at @param {number} zone */
const dateAt = (at, zone) => new Date(at - zone * 60_000).toISOString().slice(0, 10);

export const thisMoment = () => ({ at: Date.now(), zone: new Date().getTimezoneOffset() });

/** The date here, such as "2026-12-31". */
export const today = ({ at, zone } = thisMoment()) => dateAt(at, zone);

/** @param {string} date @param {Partial<Day>} changes */
export const noteDay = (date, changes) => savedDays.update(date, (day) => ({ ...day, ...changes }));

/** The days in a row that are finished. A day is missed only if it was by both the old time zone and the new. */
export function streak(days = dailies(), now = thisMoment()) {
  const finished = Object.keys(days).filter((date) => days[date].margin !== undefined);
  let later = now;
  let count = 0;
  for (const date of finished.sort().reverse()) {
    const gaps = [later.zone, days[date].zone].map(
      (zone) => Date.parse(dateAt(later.at, zone)) - Date.parse(date),
    );
    if (Math.min(...gaps) > DAY_MS) break;
    later = days[date];
    count++;
  }
  return count;
}
