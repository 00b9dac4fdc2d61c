/** Where several people share a device: whose hand may be shown, and the cover that asks for the next of them. */

import { fill, h } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { shortName } from "../../table/seats/names.js";

/** @typedef {import("../../types.js").GameState} GameState */

/** A second Enter from the player who has just moved must not lift the cover, so its button waits for the focus. */
const FOCUS_MS = 1500;

/** @param {(seat: number) => Promise<unknown>} lift Called when the awaited person says that they hold the device. */
export function createCover(lift) {
  const element = h("div", { class: "over-table", hidden: true });
  /** Who holds the device, and for which turn. @type {{seat: number, turn: string} | null} */
  let holder = null;
  /** @type {number | null} */
  let asked = null;

  /** A hand is shown for one turn of its holder's, and to nobody between turns. @param {GameState} state */
  function conceals(state) {
    const shared = state.seats.filter(({ local }) => local).length > 1;
    return shared && !(holder?.seat === state.seat && holder.turn === turnOf(state));
  }

  /** @param {GameState} state */
  function update(state) {
    const mover = state.turn === null ? null : state.seats[state.turn];
    const seat = mover?.local && !mover.stand_in && conceals(state) ? state.turn : null;
    element.hidden = seat === null;
    if (seat !== null && seat !== asked) ask(seat, shortName(state.seats[seat].name));
    asked = seat;
  }

  /** @param {number} seat @param {string} name */
  function ask(seat, name) {
    const onclick = attempt(() => lift(seat));
    const button = h("button", { class: "button big", onclick }, t("game.show_cards", { name }));
    const words = h("p", { role: "status", tabindex: -1 }, t("game.pass_to", { name }));
    fill(element, words, button);
    words.focus();
    setTimeout(() => document.activeElement === words && button.focus(), FOCUS_MS);
  }

  /** @param {GameState} state As the person who has taken the device sees it. */
  function handTo(state) {
    holder = state.turn === state.seat ? { seat: state.seat, turn: turnOf(state) } : null;
  }

  return { element, conceals, update, handTo };
}

/** A word that changes with each move made. @param {GameState} state */
function turnOf({ hand_index, history }) {
  return `${hand_index} ${history.filter(({ refused }) => !refused).length}`;
}
