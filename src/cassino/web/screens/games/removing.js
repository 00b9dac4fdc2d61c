/** Removing a game from the list, without leaving anyone waiting at its table. */

import { chosen, confirmed } from "../../kit/dialog.js";
import { t } from "../../kit/words.js";
import { isDaysTry, today } from "../../store/days.js";
import { isUnfinished } from "../../store/games.js";
import { api } from "../../transport/api.js";
import { forgetGame } from "../../transport/game-sync.js";

/** @typedef {import("../../store/games.js").SavedGame} SavedGame */

/** What removing a game costs. @param {SavedGame} game */
function warningFor(game) {
  if (!isUnfinished(game)) return t("games.remove_finished");
  if (game.dealtHere && game.online) return t("relay.closing");
  if (isDaysTry(game)) return t(game.deal?.date === today() ? "daily.remove_today" : "daily.remove");
  return t(game.rated && game.moved ? "games.remove_rated" : "games.remove_unfinished");
}

/** @param {SavedGame} game */
const heldTokens = ({ token, tokens }) => (tokens ?? [token]).flatMap((each) => each ?? []);

/** A seat that cannot resign by itself, for a partner or a holder who may return, is left to the computer. @param {SavedGame} game */
async function resign(game) {
  const path = /** @type {const} */ (`/api/tables/${game.id}`);
  for (const token of heldTokens(game)) {
    const { phase, seat, seats } = await api(`${path}/resign`, { token, body: {} }).catch((error) => {
      if (!["not_playing", "seat_borrowed"].includes(error.code)) throw error;
      return api(path, { token });
    });
    if (phase === "over" || seat === null) return;
    if (!seats[seat].resigned) await api(`${path}/stand-in`, { token, body: { seat } }).catch(() => {});
  }
}

/** @param {SavedGame} game */
export async function removeGame(game) {
  const othersWait = isUnfinished(game) && game.online && !game.dealtHere && !game.resigned;
  if (othersWait && game.phase !== "waiting") {
    const choice = await chosen(t("games.remove_online"), [
      t("games.resign_and_remove"),
      t("games.only_remove"),
    ]);
    if (choice === null) return;
    if (choice === 0) await resign(game);
  } else if (!(await confirmed(warningFor(game), t("app.remove")))) {
    return;
  } else if (isUnfinished(game) && game.phase === "waiting" && !game.dealtHere) {
    // If the table cannot be reached, its host can still open the seat.
    for (const token of heldTokens(game))
      await api(`/api/tables/${game.id}/leave`, { token, body: {} }).catch(() => {});
  }
  forgetGame(game.id);
}
