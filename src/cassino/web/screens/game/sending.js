/** Sending a move. Sending it twice is harmless, so one that hangs, or may have been lost, is sent again. */

import { t } from "../../kit/words.js";
import { rememberGame } from "../../store/games.js";
import { ApiError } from "../../transport/request.js";

/** @typedef {import("./session.js").Session} Session */

const RESENDS = 3;
const RESEND_MS = 700;
const HANGING_MS = 5000;

/** @param {number} ms @param {unknown} value */
const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

/** Ends when play is seen to have gone on from the present state. @param {Session} session @param {AbortSignal} signal */
function playedOn(session, signal) {
  const { history, hand_index } = session.state;
  const hasMoved = ({ state } = session) =>
    (state.history.length > history.length && !state.history[history.length].refused) ||
    state.hand_index !== hand_index ||
    state.phase !== "playing";
  return new Promise((resolve) => {
    session.addEventListener("change", () => hasMoved() && resolve(true), { signal });
  });
}

/** Ends when the move is seen to be made, in its answer or by the socket. @param {Session} session @param {string} move */
export async function sendMove(session, move) {
  const { version } = session.state;
  const sending = new AbortController();
  const overtaken = playedOn(session, sending.signal);
  /** @param {unknown} error */
  const unlessLost = (error) => {
    if (error instanceof ApiError && (error.status === 0 || error.status >= 500))
      return after(RESEND_MS, error);
    if (error instanceof ApiError && error.status === 409) session.refresh();
    throw error;
  };
  try {
    let outcome;
    for (let tries = 0; tries <= RESENDS && outcome !== true; tries++) {
      const answered = session.act("/moves", { move, version }).then(() => true, unlessLost);
      const hung = after(HANGING_MS, new ApiError("offline", t("app.offline"), 0));
      outcome = await Promise.race([overtaken, answered, hung]);
    }
    if (outcome !== true) throw outcome;
    rememberGame({ id: session.game.id, moved: true });
  } finally {
    sending.abort();
  }
}
