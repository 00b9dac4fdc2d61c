/** The analysis board: what is best in the editor's position, and playing on from it. */

import { field, toggle } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt, isAbort, messageOf } from "../../kit/notices.js";
import { go } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { rememberGame } from "../../store/games.js";
import { sentence } from "../../table/cards/sentence.js";
import { api } from "../../transport/api.js";
import { figures, ideaElement, signed } from "./reasons.js";
import { showMeButton } from "./show-me.js";

/** @typedef {import("#api").Spot} Spot */
/** @typedef {Pick<import("#api").TypedTable, "players" | "stock" | "won" | "lost" | "captured_last">} Known */
/** @typedef {{element: HTMLElement, signal: AbortSignal, spot: Spot | null, known: Known}} Board */

/** Opens a practice table. @param {import("#api").PlayOn} body @param {AbortSignal} signal */
export async function playOn(body, signal) {
  const { id, token, seat } = await api("/api/analysis/play", { body, signal });
  rememberGame({ id, token, seat, practice: true });
  go(`/table/${id}`);
}

/** @param {AbortSignal} signal */
export function createBoard(signal) {
  /** @type {Board} */
  const board = {
    element: h("section", { class: "stack board", tabindex: -1 }),
    signal,
    spot: null,
    known: {},
  };
  /** Null while there is no hand to play from. @param {Spot | null} spot */
  function update(spot) {
    board.element.hidden = !spot;
    if (JSON.stringify(spot) === JSON.stringify(board.spot)) return;
    board.spot = spot;
    fill(board.element, askButton(board));
  }
  return { element: board.element, update, analyse: () => analyse(board) };
}

/** @param {Board} board */
const askButton = (board) =>
  h("button", { class: "button", onclick: () => analyse(board) }, icon("bulb"), t("coach.board.ask"));

/** @param {Board} board */
async function analyse(board) {
  const { element, spot, known, signal } = board;
  if (!spot) return;
  const asked = spot.layout ? { layout: { ...spot.layout, ...known } } : spot;
  element.focus({ preventScroll: true });
  fill(element, h("p", { class: "muted", role: "status" }, t("coach.panel.thinking")));
  try {
    const answer = await api("/api/analysis", { body: asked, signal });
    if (board.spot === spot)
      fill(element, h("div", { class: "panel stack" }, findings(board, answer, asked)));
  } catch (error) {
    if (isAbort(error) || board.spot !== spot) return;
    const refusal = h("p", { class: "note bad", role: "alert" }, messageOf(error));
    fill(element, refusal, spot.layout ? knownForm(board, true) : askButton(board));
  }
}

/** @param {Board} board @param {import("#api").Analysis} analysis @param {Spot} spot */
function findings(board, { hints, assumed }, spot) {
  const { signal } = board;
  /** @type {import("./show-me.js").AskLines} */
  const lines = (moves) => api("/api/analysis/lines", { body: { ...spot, ...moves }, signal });
  const play = attempt(() => playOn(spot, signal));
  return [
    h("h2", null, t("coach.board.ask")),
    h("p", { class: "note assumed" }, assumed),
    spot.layout && knownForm(board, false),
    h(
      "ol",
      { class: "list hints" },
      hints.map((hint) => hintElement(hint, lines)),
    ),
    h("p", { class: "small muted" }, t("coach.board.margins")),
    h("button", { class: "button primary", onclick: play }, t("coach.board.play_on")),
  ];
}

/** @param {import("#api").HintJson} hint @param {import("./show-me.js").AskLines} lines */
function hintElement(hint, lines) {
  const title = [h("h3", null, sentence(hint.label)), h("p", { class: "small muted" }, hint.standing)];
  const margin = h("b", { class: "margin" }, signed(hint.margin));
  return h(
    "li",
    { class: "hint", "data-hint": hint.move },
    h("div", { class: "spread" }, margin, h("div", { class: "grow" }, title), showMeButton(lines, hint)),
    hint.lead !== hint.standing && ideaElement(hint.idea, hint.lead),
    figures(hint),
  );
}

/** What the person can say in place of what is assumed. An empty box leaves it to the coach. @param {Board} board @param {boolean} open */
function knownForm(board, open) {
  const { known } = board;
  /** @param {"players" | "stock" | "won" | "lost"} name @param {"number" | "text"} type */
  function box(name, type) {
    const input = h("input", { type, value: known[name], autocomplete: "off" });
    input.addEventListener("input", () => {
      const value = type === "number" ? input.valueAsNumber : input.value;
      Object.assign(known, { [name]: input.value ? value : undefined });
    });
    return field(t(`coach.board.${name}`), input);
  }
  const last = toggle({
    label: t("coach.board.captured_last"),
    checked: Boolean(known.captured_last),
    onchange: (captured_last) => Object.assign(known, { captured_last }),
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    analyse(board);
  };
  const boxes = [box("players", "number"), box("stock", "number"), box("won", "text"), box("lost", "text")];
  const form = h(
    "form",
    { class: "stack", onsubmit },
    boxes,
    last,
    h("button", { class: "button" }, t("coach.board.open")),
  );
  return h("details", { class: "reason-figures", open }, h("summary", null, t("coach.board.change")), form);
}
