/** Giving the game up, for the right one of the people at this device. */

import { chosen } from "../../../kit/dialog.js";
import { t } from "../../../kit/words.js";
import { shortName } from "../../../table/seats/names.js";

/** @typedef {import("../../../types.js").GameState} GameState */

/** The seats of this device that could resign, a list a side: only the side to move, if it is here. @param {GameState} state */
export function sidesHere({ sides, seats, turn }) {
  const here = sides
    .map((side) => side.filter((seat) => seats[seat].local && !seats[seat].resigned))
    .filter((side) => side.length > 0);
  const toMove = here.find((side) => side.includes(turn ?? -1));
  return toMove ? [toMove] : here;
}

/** What resigning does, as a sentence. @param {GameState} state @param {number[]} resigners */
function effectOf({ sides, seats }, resigners) {
  const side = sides.find((each) => each.includes(resigners[0])) ?? [];
  const playing = sides.filter((each) => !each.some((seat) => seats[seat].resigned));
  const mustAgree = side.some(
    (seat) => seats[seat].kind === "human" && !seats[seat].local && !seats[seat].resigning,
  );
  const effect = mustAgree ? "partner" : playing.length > 2 ? "computer" : "loses";
  if (seats.filter(({ local }) => local).length === 1) return t(`resign.question.${effect}`);
  return t(`resign.named.${effect}`, { names: resigners.map((seat) => shortName(seats[seat].name)) });
}

/** @param {import("../session.js").Session} session @param {number[][]} [candidates] */
export async function resign(session, candidates = sidesHere(session.state)) {
  const { state } = session;
  const isShared = state.seats.filter(({ local }) => local).length > 1;
  const labels = candidates.map((side) =>
    isShared
      ? t("resign.for", { names: side.map((seat) => shortName(state.seats[seat].name)) })
      : t("resign.title"),
  );
  const choice = await chosen(
    candidates.length > 1 ? t("resign.who") : effectOf(state, candidates[0]),
    labels,
  );
  if (choice !== null) for (const seat of candidates[choice]) await session.actFor(seat, "/resign");
}
