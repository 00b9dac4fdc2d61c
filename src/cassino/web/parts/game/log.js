/** The moves of the hand, and the seats that have changed hands, in words. */

import { openDialog } from "../../kit/dialog.js";
import { arrange, createKeeper, h } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { describePlay } from "../../table/playback/narrate.js";
import { isOurs } from "../../table/seats/names.js";

/** @typedef {import("../../types.js").TableState & {handovers?: import("#api").HandoverJson[]}} Logged */

/** The hand's plays, the latest first, and among them every change of hands in the game. @param {import("../../kit/dom.js").Keeper} kept @param {Logged} state */
function linesOf(kept, state) {
  const { history = [], handovers = [] } = state;
  const hand = state.hand_index ?? 0;
  /** @param {import("#api").HandoverJson} handover */
  const playsBefore = ({ hand_index, plays }) =>
    hand_index < hand ? 0 : hand_index > hand ? history.length : Math.min(plays, history.length);
  /** @param {number} plays */
  const handoversAfter = (plays) =>
    handovers.flatMap(({ text }, at) =>
      playsBefore(handovers[at]) === plays
        ? kept(`note ${at}`, text, () => h("li", { class: "log-note" }, text))
        : [],
    );
  const played = history.flatMap((play, index) => [
    kept(`play ${index}`, [play, state.seat, state.names], () =>
      h("li", { value: index + 1, "data-ours": isOurs(state, play.seat) }, describePlay(state, play)),
    ),
    ...handoversAfter(index + 1),
  ]);
  const entries = [...handoversAfter(0), ...played].reverse();
  if (entries.length === 0) return h("p", { class: "muted" }, t("game.log_empty"));
  const list = kept("list", null, () => h("ol", { class: "log-lines", reversed: true }));
  return arrange(list, entries);
}

export function createLog() {
  const lines = h("div", { class: "log", role: "group", tabindex: 0, "aria-label": t("game.log") });
  const element = h("section", { class: "game-log" }, h("h2", null, t("game.log")), lines);
  const kept = createKeeper();
  const update = (/** @type {Logged} */ state) => void arrange(lines, [linesOf(kept, state)]);
  const copy = () => lines.firstChild?.cloneNode(true);

  /** For a screen with no room beside the table. */
  const button = iconButton("list", t("game.log"), () => openDialog(t("game.log"), copy()));
  button.classList.add("log-button");
  return { element, button, update, copy };
}
