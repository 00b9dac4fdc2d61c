/** Looks out for a club's game that begins while a member is on another page. */

import { memberships } from "../../store/memberships.js";

const ASK_MS = 4000;
/** Others ask only one time in so many, since an organiser may have entered them in a tournament. */
const SELDOM = 15;

/** The club's own page asks for itself. Whoever is in no club loads nothing more. */
export async function followClubs(turn = 0) {
  for (const [id, { expectant }] of memberships.entries()) {
    if (!(expectant || turn % SELDOM === 0) || location.hash.split("?")[0] === `#/club/${id}`) continue;
    await import("./calling.js").then((it) => it.callIfBegun(id), console.warn);
  }
  setTimeout(followClubs, ASK_MS, turn + 1);
}
