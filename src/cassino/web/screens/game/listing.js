/** Keeps what this browser stores of a game in step with the table that is open. */

import { isFirstSight } from "../../store/days.js";
import { noteSummary, rememberGame } from "../../store/games.js";
import { noteHand } from "../../store/hands.js";
import { recordOf } from "../../transport/game-sync.js";

/** @typedef {import("../../types.js").GameState} GameState */

/** All that a record holds. @param {GameState} state */
function recordedOf({ phase, hands_played, handovers, seats }) {
  return JSON.stringify([
    phase === "over",
    hands_played,
    handovers.length,
    seats.map(({ resigned }) => resigned),
  ]);
}

/** All that the list of games shows, so that it is not written at every move. @param {GameState} state */
function listedOf(state) {
  return JSON.stringify([
    recordedOf(state),
    state.phase,
    state.seat,
    state.undos,
    state.aided,
    state.rematch,
    state.seats.some(({ kind, local }) => kind === "human" && !local) && state.waiting_for,
    state.seats.map(({ name, stand_in, resigning, reinvite }) => [name, stand_in, resigning, reinvite]),
  ]);
}

/** @param {import("./session.js").Session} session */
export function keepListed(session) {
  const { game, signal } = session;
  const noted = { listed: "", recorded: "" };
  const markSeen = () => document.hidden || rememberGame({ id: game.id, unseen: null });

  function note() {
    const { state } = session;
    const [listed, recorded] = [listedOf(state), recordedOf(state)];
    if (listed === noted.listed) return;
    noteSummary(state);
    markSeen();
    const tellsOfPlayer = isFirstSight({ ...game, practice: state.practice }) && !game.tokens;
    if (state.result && tellsOfPlayer && !state.rules.lowest_wins)
      noteHand(game.id, state.result, state.side);
    // If this fails, as it does until a relay has brought every hand, the next change tries again.
    const isBehind = noted.recorded
      ? recorded !== noted.recorded
      : state.hands_played > game.recorded || game.phase !== state.phase;
    if (isBehind && !state.club?.sealed && (state.hands_played > 0 || state.phase === "over"))
      recordOf(game.id).catch(() => Object.assign(noted, { listed: "", recorded: "" }));
    Object.assign(noted, { listed, recorded });
  }

  session.addEventListener("change", note);
  document.addEventListener("visibilitychange", markSeen, { signal });
  note();
}
