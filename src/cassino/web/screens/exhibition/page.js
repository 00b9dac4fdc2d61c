/** Watching the computer play itself, with open hands and the coach's reason for each move. */

import { all, fill, h, refill } from "../../kit/dom.js";
import { announce, report } from "../../kit/notices.js";
import { go, replacePath } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { judgeAll, stateAt, storyOf } from "../../parts/coach/judging.js";
import { ideaElement, piecesOf, reasonList } from "../../parts/coach/reasons.js";
import { lastRules, rulesName } from "../../parts/rules/rules.js";
import { lastSetup } from "../../parts/starting/setup.js";
import { randomHex } from "../../store/pledges.js";
import { spoken } from "../../table/cards/card.js";
import { sentence } from "../../table/cards/sentence.js";
import { countElement } from "../../table/count/count.js";
import { moveLabel } from "../../table/moves.js";
import { describePlay } from "../../table/playback/narrate.js";
import { stepper } from "../../table/playback/stepper.js";
import { sideNames } from "../../table/seats/names.js";
import { displayNames } from "../../table/seats/naming.js";
import { createTable } from "../../table/table.js";
import { api } from "../../transport/api.js";

/** Time to take a move in, and then to read each letter of its reasons. */
const [LOOKING_MS, READING_MS] = [1500, 35];

/** @param {URLSearchParams} query @param {AbortSignal} signal */
async function handToShow(query, signal) {
  const { players, partnerships } = lastSetup();
  const body = { ...lastRules(), players, partnerships: players === 4 && partnerships, seed: randomHex() };
  const code = query.get("code") ?? (await api("/api/deals/exhibition", { body, signal })).code;
  const { record } = await api("/api/replay/unpack", { body: { code }, signal });
  replacePath(`/watch-computer?code=${code}`);
  return { record, hand: 1 };
}

/**
 * @typedef {object} Exhibition
 * @property {import("../../parts/coach/judging.js").Source} source
 * @property {import("../../parts/coach/judging.js").Story} story
 * @property {string[]} levels
 * @property {AbortSignal} signal
 * @property {import("../../table/table.js").Table} table
 * @property {ReturnType<typeof stepper>} steps
 * @property {HTMLElement} note
 * @property {HTMLElement} controls
 * @property {number} showings Counts them, so that an earlier one knows to stop.
 */

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, query, signal }) {
  const heading = h("h1", null, t("exhibition.title"));
  fill(
    root,
    h("div", { class: "review-head stack" }, heading, h("p", { role: "status" }, t("exhibition.dealing"))),
  );
  const source = await handToShow(query, signal);
  const story = await storyOf(source, signal);
  const levels = story.names.map(() => "expert");
  story.names = displayNames(story.names, levels, null);
  const table = createTable({ signal, rules: story.rules });
  const steps = stepper({
    count: story.history.length + 1,
    onchange: (index) => run(exhibition, index, false),
    signal,
  });
  const [note, controls] = [h("div", { class: "stack" }), h("div", { class: "row" })];
  /** @type {Exhibition} */
  const exhibition = { source, story, levels, signal, table, steps, note, controls, showings: 0 };
  const rules = h(
    "span",
    { class: "muted small" },
    rulesName({ preset: story.rules.preset, switches: story.rules.changes }),
  );
  const beside = h(
    "div",
    { class: "exhibition-note stack", tabindex: 0 },
    h("div", { class: "row" }, heading, rules),
    note,
    controls,
  );
  fill(
    root,
    h(
      "div",
      { class: "exhibition" },
      h("div", { class: "review-board" }, table.element, steps.element),
      beside,
    ),
  );
  run(exhibition, 0, true);
}

/** @param {Exhibition} exhibition @param {number} index */
function tableAt({ story, levels }, index) {
  return { ...stateAt(story, index, 0), levels, watching: true, history: story.history.slice(0, index) };
}

/** @param {Exhibition} exhibition @param {number} index @param {boolean} onward */
function run(exhibition, index, onward) {
  show(exhibition, index, onward).catch(report);
}

/** Shows the move at an index and, if `onward`, plays it and goes on. @param {Exhibition} exhibition @param {number} index @param {boolean} onward */
async function show(exhibition, index, onward) {
  const { story, table, note, signal } = exhibition;
  const showing = ++exhibition.showings;
  const isCurrent = () => showing === exhibition.showings && !signal.aborted;
  const [state, play] = [tableAt(exhibition, index), story.history[index]];
  exhibition.steps.set(index);
  table.render(state);
  table.highlight(play ? piecesOf(play.move) : null);
  drawControls(exhibition, index, onward);
  if (!play) return void fill(note, countElement({ ...story, sideNames: sideNames(state) }));
  const title = t("coach.review.step", {
    number: index + 1,
    name: story.names[play.seat],
    move: moveLabel(play.move),
  });
  fill(note, h("h2", null, sentence(title)));
  const reasons = play.refused
    ? h("p", null, describePlay(state, play))
    : await reasonsFor(exhibition, index);
  if (!isCurrent()) return;
  if (reasons) note.append(reasons);
  const said = [title, ...all(note, "p, li > :last-child").map((reason) => reason.textContent)].join(" ");
  announce(spoken(said));
  if (!onward) return;
  await new Promise((resolve) => setTimeout(resolve, LOOKING_MS + READING_MS * said.length));
  if (!isCurrent()) return;
  table.highlight(null);
  await table.show(tableAt(exhibition, index + 1));
  if (isCurrent()) run(exhibition, index + 1, true);
}

/** The move's idea or, where it has none, its reasons. @param {Exhibition} exhibition @param {number} index */
async function reasonsFor({ source, signal }, index) {
  const [{ played, better, idea }] = await judgeAll(source, [index], signal);
  return idea && !better ? ideaElement(idea) : reasonList(played);
}

/** @param {Exhibition} exhibition @param {number} index @param {boolean} running */
function drawControls(exhibition, index, running) {
  const toggle = {
    class: "button primary",
    "data-key": "run",
    onclick: () => run(exhibition, index, !running),
  };
  const again = { class: "button", "data-key": "again", onclick: () => go("/watch-computer") };
  refill(
    exhibition.controls,
    index < exhibition.story.history.length &&
      h("button", toggle, t(running ? "exhibition.pause" : "exhibition.play")),
    h("button", again, t("exhibition.another")),
  );
}
