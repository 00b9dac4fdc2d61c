/** The analysis board: what is best in the editor's position, and playing on from it. */

import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt, isAbort, messageOf } from "../../kit/notices.js";
import { go } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { rememberGame } from "../../store/games.js";
import { sentence } from "../../table/cards/sentence.js";
import { api } from "../../transport/api.js";
import { reasonList, signed } from "./reasons.js";
import { showMeButton } from "./show-me.js";

/** @typedef {import("#api").Spot} Spot */

/** Opens a practice table. @param {import("#api").PlayOn} body @param {AbortSignal} signal */
export async function playOn(body, signal) {
  const { id, token, seat } = await api("/api/analysis/play", { body, signal });
  rememberGame({ id, token, seat, practice: true });
  go(`/table/${id}`);
}

/** @param {import("#api").Analysis} analysis @param {Spot} spot @param {AbortSignal} signal */
function findings({ hints, assumed }, spot, signal) {
  /** @type {import("./show-me.js").AskLines} */
  const lines = (moves) => api("/api/analysis/lines", { body: { ...spot, ...moves }, signal });
  const items = hints.map((hint) =>
    h(
      "li",
      { class: "hint", "data-hint": hint.move },
      h(
        "div",
        { class: "spread" },
        h("b", { class: "margin" }, signed(hint.margin)),
        h(
          "div",
          { class: "grow" },
          h("h3", null, sentence(hint.label)),
          h("p", { class: "small muted" }, hint.standing),
        ),
        showMeButton(lines, hint),
      ),
      reasonList(hint),
    ),
  );
  return [
    h("h2", null, t("coach.board.ask")),
    h("ol", { class: "list hints" }, items),
    h("p", { class: "small muted" }, t("coach.board.margins"), " ", assumed),
    h(
      "button",
      { class: "button primary", onclick: attempt(() => playOn(spot, signal)) },
      t("coach.board.play_on"),
    ),
  ];
}

/** @param {AbortSignal} signal */
export function createBoard(signal) {
  const element = h("section", { class: "stack board", tabindex: -1 });
  /** @type {Spot | null} */
  let spot = null;

  async function analyse() {
    const asked = spot;
    if (!asked) return;
    element.focus({ preventScroll: true });
    fill(element, h("p", { class: "muted", role: "status" }, t("coach.panel.thinking")));
    try {
      const answer = await api("/api/analysis", { body: asked, signal });
      if (spot === asked) fill(element, h("div", { class: "panel stack" }, findings(answer, asked, signal)));
    } catch (error) {
      if (!isAbort(error) && spot === asked)
        fill(element, h("p", { class: "note bad", role: "alert" }, messageOf(error)), button);
    }
  }

  const button = h("button", { class: "button", onclick: analyse }, icon("bulb"), t("coach.board.ask"));

  /** Null while there is no hand to play from. @param {Spot | null} next */
  function update(next) {
    element.hidden = !next;
    if (JSON.stringify(next) === JSON.stringify(spot)) return;
    spot = next;
    fill(element, button);
  }

  return { element, update, analyse };
}
