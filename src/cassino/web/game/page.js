/** A table's page: the waiting room, then the game. */

import { ApiError } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { findGame, rememberGame } from "../lib/games.js";
import { t } from "../lib/words.js";
import { liveGame } from "./live.js";
import { openSession } from "./session.js";
import { waitingRoom } from "./waiting.js";

/** @param {HTMLElement} root @param {string} id @param {string} reason */
function noSeat(root, id, reason) {
  document.body.dataset.layout = "column";
  fill(
    root,
    h("h1", null, t("game.no_seat")),
    h("p", { class: "note", role: "alert" }, reason),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: "#/" }, t("nav.home")),
      findGame(id)?.record && h("a", { class: "button", href: `#/replay/${id}` }, t("games.replay")),
    ),
  );
}

/** @param {import("../lib/types.js").Page} page */
export async function render({ root, params: { id }, signal }) {
  const game = findGame(id);
  if (!game) return noSeat(root, id, t("game.not_yours"));
  const session = await openSession(game, signal).catch((error) => {
    if (!(error instanceof ApiError) || ![401, 404].includes(error.status)) throw error;
  });
  if (!session) {
    rememberGame({ id, gone: true });
    return noSeat(root, id, t("game.seat_gone"));
  }
  if (game.gone) rememberGame({ id, gone: false });

  const screenLife = new AbortController();
  signal.addEventListener("abort", () => screenLife.abort());
  /** @type {(() => void) | undefined} */
  let updateRoom;
  /** @type {(() => void) | undefined} */
  let updateGame;
  session.onchange = () => {
    if (session.status === "gone") {
      screenLife.abort();
      noSeat(root, id, t("game.seat_gone"));
    } else if (session.state.phase === "waiting") {
      updateRoom ??= waitingRoom(root, session);
      updateRoom();
    } else {
      updateGame ??= liveGame(root, session, screenLife.signal);
      updateGame();
    }
  };
  session.onchange();
}
