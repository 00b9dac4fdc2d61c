import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { namesBySide } from "../../table/seats/names.js";

/** @typedef {import("../../types.js").GameState & {names: string[]}} NamedState */

/** Who won the hand, or the game. @param {NamedState} state */
export function headline(state) {
  const over = (state.phase === "over" && !state.practice) || !state.result;
  const winners = over ? state.winners : (state.result?.winners ?? []);
  const name = winners.map((side) => namesBySide(state)[side]);
  if (winners.length === 0) return t("ending.game_unwon");
  if (winners.length === state.sides.length) return t(over ? "ending.game_drawn" : "ending.hand_drawn");
  if (winners.length > 1) return t(over ? "ending.game_shared" : "ending.hand_shared", { name });
  return t(over ? "ending.game_won" : "ending.hand_won", { name: name[0] });
}

/** What a count's table does not show, such as a pot carried over. @param {string[]} notes */
export const resultNotes = (notes) => notes.map((text) => h("p", { class: "note small" }, text));
