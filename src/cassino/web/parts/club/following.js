/** Calls a member to a club's game that begins while they are on another page. */

import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { memberships } from "../../store/memberships.js";
import { askClub, isOutOfClub, noteClub } from "../../transport/clubs.js";

const ASK_MS = 4000;
/** Others ask only one time in so many, since an organiser may have entered them in a tournament. */
const SELDOM = 15;

/** @param {string} id */
async function ask(id) {
  /** @type {import("#api").ClubPage} */
  const club = await askClub(id);
  const game = await noteClub(club);
  if (!game || location.hash === `#/table/${game.id}`) return;
  const names = game.names.filter((_, seat) => seat !== game.seat);
  openDialog(
    club.title,
    h("p", null, t("club.game_ready", { names })),
    h("a", { class: "button primary big", href: `#/table/${game.id}` }, t("club.to_table")),
  );
}

/** The club's own page asks for itself. */
export async function followClubs(turn = 0) {
  for (const [id, { expectant }] of memberships.entries()) {
    if (!(expectant || turn % SELDOM === 0) || location.hash.split("?")[0] === `#/club/${id}`) continue;
    await ask(id).catch((error) => {
      if (isOutOfClub(error)) memberships.update(id, (was) => was && { ...was, expectant: false });
    });
  }
  setTimeout(followClubs, ASK_MS, turn + 1);
}
