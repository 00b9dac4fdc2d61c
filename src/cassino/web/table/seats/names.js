/** What seats and sides are called. */

import { list, t } from "../../kit/words.js";

/** @typedef {import("../../types.js").TableState} TableState */

const LONGEST_IN_A_SENTENCE = 18;

/** A name cut to what a sentence has room for. Chinese characters and emoji count double. @param {string} name */
export function shortName(name) {
  let width = 0;
  const kept = [...name].filter((letter) => {
    width += letter > "\u2e7f" ? 2 : 1;
    return width <= LONGEST_IN_A_SENTENCE;
  });
  return width > LONGEST_IN_A_SENTENCE ? `${kept.join("").trimEnd()}…` : name;
}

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

/** Which of the sides' colours a seat wears. @param {TableState} state @param {number} seat */
export function colourOf(state, seat) {
  return sidesFrom(state).indexOf(sideOf(state, seat));
}

/** @param {TableState} state @param {number} seat */
export function seatName(state, seat) {
  const role = seat === state.seat ? "table.you" : isOurs(state, seat) ? "table.partner" : "table.opponent";
  return shortName(state.names?.[seat] || t(role));
}

/** The names on each side, with the viewer's first. @param {TableState} state */
export function namesBySide(state) {
  return sidesOf(state).map((side) => {
    const viewerFirst = [...side].sort((a, b) => Number(b === state.seat) - Number(a === state.seat));
    return viewerFirst.map((seat) => seatName(state, seat));
  });
}

/** @param {TableState} state */
export const sideNames = (state) => namesBySide(state).map(list);

/** The sides, with the device's own first. The order holds while it is passed round, and so do the colours. @param {TableState} state */
export function sidesFrom(state) {
  const sides = sidesOf(state);
  const held = state.seats?.findIndex(({ local }) => local) ?? -1;
  const first = sideOf(state, held < 0 ? state.seat : held);
  return sides.map((_, offset) => (first + offset) % sides.length);
}

/** The shortest that each side can be called: partners are "We" and "They". @param {TableState} state */
export function sideLabels(state) {
  if (state.watching || sidesOf(state)[0].length === 1) return sideNames(state);
  return sidesOf(state).map(([seat]) => t(isOurs(state, seat) ? "table.us" : "table.them"));
}
