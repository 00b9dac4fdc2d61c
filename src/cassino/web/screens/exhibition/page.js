/** Watching the computer play itself, with open hands and the coach's reason for each move. */

import { all, fill, h, refill } from "../../kit/dom.js";
import { announce, report } from "../../kit/notices.js";
import { go, replacePath } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { judge, stateAt, storyOf } from "../../parts/coach/judging.js";
import { piecesOf, reasonList } from "../../parts/coach/reasons.js";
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
  const end = story.history.length;
  /** @param {number} index */
  const at = (index) => ({
    ...stateAt(story, index, 0),
    levels,
    watching: true,
    history: story.history.slice(0, index),
  });
  const table = createTable({ signal, rules: story.rules });
  const note = h("div", { class: "stack" });
  const controls = h("div", { class: "row" });
  const steps = stepper({ count: end + 1, onchange: (index) => run(index, false), signal });
  let [step, running, turn] = [0, false, 0];

  /** @param {number} index */
  async function reasonsFor(index) {
    const play = story.history[index];
    if (play.refused) return h("p", null, describePlay(at(index), play));
    for await (const [{ played }] of judge(source, [index], signal)) return reasonList(played);
  }

  /** Shows the move at an index and, if `onward`, plays it and goes on. @param {number} index @param {boolean} onward */
  async function show(index, onward) {
    const mine = ++turn;
    [step, running] = [index, onward && index < end];
    steps.set(index);
    table.render(at(index));
    const toggle = { class: "button primary", "data-key": "run", onclick: () => run(step, !running) };
    const again = { class: "button", "data-key": "again", onclick: () => go("/watch-computer") };
    refill(
      controls,
      index < end && h("button", toggle, t(running ? "exhibition.pause" : "exhibition.play")),
      h("button", again, t("exhibition.another")),
    );
    const play = story.history[index];
    table.highlight(play ? piecesOf(play.move) : null);
    if (!play) return void fill(note, countElement({ ...story, sideNames: sideNames(at(index)) }));
    const title = t("coach.review.step", {
      number: index + 1,
      name: story.names[play.seat],
      move: moveLabel(play.move),
    });
    fill(note, h("h2", null, sentence(title)));
    const reasons = await reasonsFor(index);
    if (mine !== turn) return;
    if (reasons) note.append(reasons);
    const said = [title, ...all(note, "li > :last-child").map((reason) => reason.textContent)].join(" ");
    announce(spoken(said));
    if (!running) return;
    await new Promise((resolve) => setTimeout(resolve, LOOKING_MS + READING_MS * said.length));
    if (mine !== turn || signal.aborted) return;
    table.highlight(null);
    await table.show(at(index + 1));
    if (mine === turn) run(index + 1, true);
  }

  /** @param {number} index @param {boolean} onward */
  function run(index, onward) {
    show(index, onward).catch(report);
  }

  const rules = h(
    "span",
    { class: "muted small" },
    rulesName({ preset: story.rules.preset, switches: story.rules.changes }),
  );
  fill(
    root,
    h(
      "div",
      { class: "exhibition" },
      h("div", { class: "review-board" }, table.element, steps.element),
      h(
        "div",
        { class: "exhibition-note stack", tabindex: 0 },
        h("div", { class: "row" }, heading, rules),
        note,
        controls,
      ),
    ),
  );
  run(0, true);
}
