/** The moves of the hand, in words. */

import { openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { describePlay } from "../../table/playback/narrate.js";
import { isOurs } from "../../table/seats/names.js";

export function createLog() {
  const lines = h("div", { class: "log", role: "group", tabindex: 0, "aria-label": t("game.log") });
  const element = h("section", { class: "game-log" }, h("h2", null, t("game.log")), lines);
  /** @type {() => Node} */
  let content = () => h("p");

  /** @param {import("../../types.js").TableState} state */
  function update(state) {
    const plays = [...(state.history ?? [])].reverse();
    const line = (/** @type {import("../../types.js").Play} */ play) =>
      h("li", { "data-ours": isOurs(state, play.seat) }, describePlay(state, play));
    content = () =>
      plays.length
        ? h("ol", { class: "log-lines", reversed: true }, plays.map(line))
        : h("p", { class: "muted" }, t("game.log_empty"));
    fill(lines, content());
  }

  /** For a screen with no room beside the table. */
  const button = iconButton("list", t("game.log"), () => openDialog(t("game.log"), content()));
  button.classList.add("log-button");
  return { element, button, update, copy: () => content() };
}
