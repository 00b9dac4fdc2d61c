/** A table's page: the waiting room, then the game. */

import { fill, h } from "../../kit/dom.js";
import { showPage } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { findGame, unsettled } from "../../store/games.js";
import { refreshGame } from "../../transport/game-sync.js";
import { ApiError } from "../../transport/request.js";
import { liveGame } from "./live.js";
import { openSession } from "./session.js";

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
      (findGame(id)?.recorded ?? 0) > 0 &&
        h("a", { class: "button", href: `#/replay/${id}` }, t("games.replay")),
    ),
  );
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params: { id }, signal }) {
  /** @param {import("../../store/games.js").SavedGame | undefined} game */
  const sit = async (game) =>
    game &&
    openSession(game, signal).catch((error) => {
      if (!(error instanceof ApiError) || ![401, 404].includes(error.status)) throw error;
    });
  const known = findGame(id);
  const isSure = known && !known.gone && !known.tokens && !unsettled().includes(id);
  const session = (isSure && (await sit(known))) || (await sit(await refreshGame(id, signal)));
  if (!session) return noSeat(root, id, t(findGame(id) ? "game.seat_gone" : "game.not_yours"));

  const room = session.state.phase === "waiting" && (await import("./room/waiting.js"));
  signal.throwIfAborted();
  /** @type {(() => void) | undefined} */
  let updateRoom;
  /** @type {(() => void) | undefined} */
  let updateGame;
  const update = () => {
    // Another tab may have the seat's new token; and the host may have moved this device's several seats.
    if (
      session.status === "gone" ||
      (updateRoom && session.game.tokens && session.state.phase !== "waiting")
    ) {
      showPage();
    } else if (room && session.state.phase === "waiting") {
      updateRoom ??= room.waitingRoom(root, session);
      updateRoom();
    } else {
      updateGame ??= liveGame(root, session);
      updateGame();
    }
  };
  session.addEventListener("change", update);
  update();
}
