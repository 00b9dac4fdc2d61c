/** The collections that go into an export, and come out of one. */

import { savedDays } from "./days.js";
import { savedGames } from "./games.js";
import { savedHands } from "./hands.js";
import { memberships } from "./memberships.js";
import { pledges } from "./pledges.js";
import { mistakes, reviews, tries } from "./practice.js";
import { records } from "./records.js";
import { savedResults } from "./results.js";
import { finishedSheets } from "./sheets.js";

/** @type {import("./collection.js").Collection<any>[]} */
export const EXPORTED = [
  savedGames,
  records,
  savedResults,
  savedHands,
  savedDays,
  pledges,
  reviews,
  tries,
  mistakes,
  memberships,
  finishedSheets,
  // One a line.
];
