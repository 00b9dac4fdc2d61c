/** The coach beside a game in play: hints, and a reading of the table. */

import { choice } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { announce, isAbort } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { spoken } from "../../table/cards/card.js";
import { sentence } from "../../table/cards/sentence.js";
import { failure, figures, ideaElement } from "./reasons.js";
import { secondLookToggle } from "./second-look.js";
import { showMeButton } from "./show-me.js";

/** @typedef {import("../../types.js").GameState} GameState */
/**
 * @typedef {object} Place
 * @property {import("../../table/table.js").Table} table
 * @property {() => Promise<import("#api").Hints>} hints
 * @property {() => Promise<import("#api").TableReading>} reading
 * @property {import("./show-me.js").AskLines} lines
 * @property {() => void} makeWay Uncovers the table, where the panel lies over it.
 *
 * @typedef {Place & {body: HTMLElement, tab: string, state: GameState, subject: string}} Panel
 *   `subject` is what it shows, or is fetching.
 */

/** Answers with a function that brings it up to date. @param {HTMLElement} root @param {Place} place @param {GameState} state */
export function mountPanel(root, place, state) {
  const tab = state.turn === state.seat ? "hints" : "reading";
  /** @type {Panel} */
  const panel = { ...place, body: h("div", { class: "coach-answer" }), tab, state, subject: "" };
  const tabs = choice({
    label: t("coach.panel.show"),
    value: tab,
    options: ["hints", "reading"].map((value) => ({ value, label: t(`coach.tab.${value}`) })),
    onchange: (tab) => refresh(Object.assign(panel, { tab })),
  });
  fill(root, h("div", { class: "coach-panel" }, tabs, panel.body, secondLookToggle()));
  refresh(panel);
  return (/** @type {GameState} */ state) => refresh(Object.assign(panel, { state }));
}

/** @param {Panel} panel */
async function refresh(panel) {
  const { tab, state, body } = panel;
  const subject = `${tab} ${state.play_version} ${state.seat}`;
  if (panel.subject === subject) return;
  panel.subject = subject;
  panel.table.highlight(null);
  const waits = tab === "hints" && state.turn !== state.seat;
  fill(body, h("p", { class: "muted" }, t(waits ? "coach.panel.wait" : "coach.panel.thinking")));
  if (waits) return;
  try {
    const answer = await (tab === "hints" ? panel.hints() : panel.reading());
    if (panel.subject === subject)
      fill(body, "hints" in answer ? hintList(panel, answer) : readingList(panel, answer));
  } catch (error) {
    if (isAbort(error) || panel.subject !== subject) return;
    panel.subject = "";
    fill(
      body,
      failure(error, () => refresh(panel)),
    );
  }
}

/** @param {import("#api").HintJson} hint */
export const announceHint = ({ label, lead }) =>
  announce(spoken(t("coach.sentences", { first: `${label}.`, second: lead })));

/** @param {Panel} panel @param {import("#api").Hints} answer */
function hintList(panel, { hints }) {
  announceHint(hints[0]);
  return h(
    "ol",
    { class: "list hints" },
    hints.map((hint, rank) => hintElement(panel, hint, rank)),
  );
}

/** @param {Panel} panel @param {import("#api").HintJson} hint @param {number} rank */
function hintElement({ table, makeWay, lines }, hint, rank) {
  const select = {
    class: `button${rank ? "" : " primary"}`,
    "data-hint": hint.move,
    "aria-label": t("coach.panel.select_move", { move: spoken(hint.label) }),
    onclick() {
      table.selectMove(hint.move);
      makeWay();
    },
  };
  const title = h(
    "div",
    null,
    h("h3", null, sentence(hint.label)),
    h("p", { class: "small muted" }, hint.standing),
  );
  return h(
    "li",
    { class: "hint" },
    h("div", { class: "spread" }, title, h("button", select, t("coach.panel.select"))),
    hint.lead !== hint.standing && ideaElement(hint.idea, hint.lead),
    figures(hint),
    h("div", null, showMeButton(lines, hint)),
  );
}

/** @param {Panel} panel @param {import("#api").TableReading} answer */
function readingList(panel, { topics }) {
  return Object.entries(topics).map(([topic, notes]) =>
    h(
      "section",
      { class: "reading", "data-topic": topic },
      h("h3", null, t(`coach.topic.${topic}`)),
      h(
        "ul",
        null,
        notes.map((note) => h("li", null, noteElement(panel, note))),
      ),
    ),
  );
}

/** @param {Panel} panel @param {import("#api").NoteJson} note */
function noteElement({ table, makeWay }, note) {
  const words = h("span", null, sentence(note.text));
  if (!note.cards.length && !note.builds.length) return h("p", { class: "reading-note" }, words);
  const point = () => {
    makeWay();
    table.highlight(note);
    table.element.addEventListener("click", () => table.highlight(null), { once: true });
  };
  return h("button", { class: "reading-note", onclick: point }, words);
}
