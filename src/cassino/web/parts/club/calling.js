/** Asks a club whether a game of this member's has begun, and calls them to it. */

import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { memberships } from "../../store/memberships.js";
import { askClub, isOutOfClub, noteClub } from "../../transport/clubs.js";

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

/** @param {string} id */
export const callIfBegun = (id) =>
  ask(id).catch((error) => {
    if (isOutOfClub(error)) memberships.update(id, (was) => was && { ...was, expectant: false });
  });
