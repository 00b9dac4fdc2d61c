/** Keeps what this browser stores of a game in step with the table that is open. */

import { isFirstSight } from "../../store/days.js";
import { noteSummary } from "../../store/games.js";
import { noteHand } from "../../store/hands.js";
import { recordOf } from "../../transport/game-sync.js";

/** @typedef {import("../../types.js").GameState} GameState */

/** All that the list of games shows, so that it is not written at every move. @param {GameState} state */
function standingOf(state) {
  return JSON.stringify([
    state.phase,
    state.seat,
    state.hands_played,
    state.undos,
    state.rematch,
    state.seats.some(({ kind, local }) => kind === "human" && !local) && state.waiting_for,
    state.seats.map(({ name, resigned }) => [name, resigned]),
  ]);
}

/** @param {import("./session.js").Session} session */
export function keepListed(session) {
  const { game } = session;
  let { recorded } = game;
  let noted = "";

  function note() {
    const { state } = session;
    if (standingOf(state) !== noted) noteSummary(state);
    noted = standingOf(state);
    if (
      state.result &&
      isFirstSight({ ...game, practice: state.practice }) &&
      !game.tokens &&
      !state.rules.lowest_wins
    )
      noteHand(game.id, state.result, state.side);
    if (state.hands_played > recorded) {
      recorded = state.hands_played;
      // If this fails, the record is fetched when it is next needed.
      recordOf(game.id).catch(() => {});
    }
  }

  session.addEventListener("change", note);
  note();
}
