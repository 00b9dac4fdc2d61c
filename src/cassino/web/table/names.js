/** What seats and sides are called. */

import { list, t } from "../lib/words.js";

/** @typedef {import("../lib/types.js").TableState} TableState */

/** @param {TableState} state */
export function sidesOf({ sides, partnerships, hand_counts }) {
  const seats = [...hand_counts.keys()];
  const paired = partnerships ?? seats.length === 4;
  return sides ?? (paired ? [0, 1].map((seat) => [seat, seat + 2]) : seats.map((seat) => [seat]));
}

/** @param {TableState} state @param {number} seat */
export function sideOf(state, seat) {
  return sidesOf(state).findIndex((side) => side.includes(seat));
}

/** Whether a seat is the viewer's or their partner's. @param {TableState} state @param {number} seat */
export function isOurs(state, seat) {
  return sideOf(state, seat) === sideOf(state, state.seat);
}

/** @param {TableState} state @param {number} seat */
export function seatName(state, seat) {
  const role = seat === state.seat ? "table.you" : isOurs(state, seat) ? "table.partner" : "table.opponent";
  return state.names?.[seat] || t(role);
}

/** @param {TableState} state */
export function sideNames(state) {
  return sidesOf(state).map((side) => {
    const viewerFirst = [...side].sort((a, b) => Number(b === state.seat) - Number(a === state.seat));
    return list(viewerFirst.map((seat) => seatName(state, seat)));
  });
}
