/** A table's page: the waiting room, then the game. */

import { report } from "../../kit/notices.js";
import { showPage } from "../../kit/router.js";
import { findGame, unsettled } from "../../store/games.js";
import { refreshGame } from "../../transport/game-sync.js";
import { ApiError } from "../../transport/request.js";
import { liveGame } from "./live.js";
import { openSession } from "./session.js";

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
  if (!session) return (await import("./no-seat.js")).showNoSeat(root, id, signal);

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
  if (session.game.lostTokens.length > 0)
    import("./no-seat.js").then(({ offerLostSeats }) => offerLostSeats(session.game, signal)).catch(report);
}
