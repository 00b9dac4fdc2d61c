/** A table's state as the table component takes it, for a player and for a watcher alike. */

import { t } from "../../kit/words.js";
import { seatNames } from "../../table/seats/naming.js";

/** The word beside a seat's name. A table of four has no room for levels. @param {import("../../types.js").Seat} seat @param {number} players */
function tagOf({ stand_in, resigned, away, level, local }, players) {
  if (level) return players < 4 ? t(`level.${level}`) : null;
  if (resigned) return t("resign.tag");
  if (stand_in) return t("game.computer_plays");
  return away && !local ? t("game.away") : null;
}

/** Why the computer made a person's move, if it did. @param {import("#api").State} state @param {number} index */
function makerOf({ timed_out, stood_in }, index) {
  return timed_out.includes(index) ? "clock" : stood_in.includes(index) ? "stand_in" : undefined;
}

/** @template {import("#api").State} State @param {State} state */
export function withLabels(state) {
  return {
    ...state,
    history: state.history.map((play, index) => ({ ...play, by: makerOf(state, index) })),
    names: seatNames(state),
    levels: state.seats.map(({ level }) => level),
    tags: state.seats.map((seat) => tagOf(seat, state.seats.length)),
  };
}
