/** The moves of the hand, and the seats that have changed hands, in words. */

import { openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { describePlay } from "../../table/playback/narrate.js";
import { isOurs } from "../../table/seats/names.js";

/** @typedef {import("../../types.js").TableState & {handovers?: import("#api").HandoverJson[]}} Logged */

/** The hand's plays in order, and among them every change of hands in the game. @param {Logged} state */
function entriesOf(state) {
  const { history = [], handovers = [] } = state;
  const hand = state.hand_index ?? 0;
  /** @param {import("#api").HandoverJson} handover */
  const playsBefore = ({ hand_index, plays }) =>
    hand_index < hand ? 0 : hand_index > hand ? history.length : Math.min(plays, history.length);
  /** @param {number} plays */
  const handoversAfter = (plays) =>
    handovers
      .filter((each) => playsBefore(each) === plays)
      .map(({ text }) => h("li", { class: "log-note" }, text));
  const played = history.flatMap((play, index) => [
    h("li", { value: index + 1, "data-ours": isOurs(state, play.seat) }, describePlay(state, play)),
    ...handoversAfter(index + 1),
  ]);
  return [...handoversAfter(0), ...played];
}

export function createLog() {
  const lines = h("div", { class: "log", role: "group", tabindex: 0, "aria-label": t("game.log") });
  const element = h("section", { class: "game-log" }, h("h2", null, t("game.log")), lines);
  /** @type {() => Node} */
  let content = () => h("p");

  /** @param {Logged} state */
  function update(state) {
    content = () => {
      const entries = entriesOf(state).reverse();
      return entries.length
        ? h("ol", { class: "log-lines", reversed: true }, entries)
        : h("p", { class: "muted" }, t("game.log_empty"));
    };
    fill(lines, content());
  }

  /** For a screen with no room beside the table. */
  const button = iconButton("list", t("game.log"), () => openDialog(t("game.log"), content()));
  button.classList.add("log-button");
  return { element, button, update, copy: () => content() };
}
