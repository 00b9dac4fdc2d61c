/** The daily deals that the person has tried, by date, and their streak. */

import { stored } from "./storage.js";

/**
 * @typedef {object} Day
 * @property {string} id The table of the counted try.
 * @property {number} at When it began, in milliseconds since 1970.
 * @property {number} zone Minutes behind UTC, where it began.
 * @property {number} [margin] Once it is finished.
 * @property {number} [expert] The margin that `expert` had with the same cards.
 */

const DAY_MS = 86_400_000;
const MOST_DAYS = 4000;
const saved = stored("daily", 1, /** @type {Record<string, Day>} */ ({}));

export const dailies = saved.get;

/** @param {number} at @param {number} zone */
const dateAt = (at, zone) => new Date(at - zone * 60_000).toISOString().slice(0, 10);

export const thisMoment = () => ({ at: Date.now(), zone: new Date().getTimezoneOffset() });

/** The date here, such as "2026-12-31". */
export const today = ({ at, zone } = thisMoment()) => dateAt(at, zone);

/** @param {string} date @param {Partial<Day>} changes */
export function noteDay(date, changes) {
  saved.update((all) => {
    const days = Object.entries({ ...all, [date]: { ...all[date], ...changes } });
    return Object.fromEntries(days.sort(([a], [b]) => a.localeCompare(b)).slice(-MOST_DAYS));
  });
}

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
