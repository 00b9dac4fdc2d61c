/** The review of a finished hand: step through it with all hands open, while the server judges each move. */

import { menu } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { fill, h, refill } from "../../kit/dom.js";
import { announce, attempt, isAbort, messageOf, report } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { playOn } from "../../parts/coach/board.js";
import { boardPath } from "../../parts/coach/board-link.js";
import { judge, rememberFaults, stateAt, storyOf, turnsOf } from "../../parts/coach/judging.js";
import { piecesOf } from "../../parts/coach/reasons.js";
import { shareHand } from "../../parts/records/hand-link.js";
import { recordSource } from "../../parts/records/record-source.js";
import { lossPerDecision } from "../../store/hands.js";
import { spoken } from "../../table/cards/card.js";
import { countElement } from "../../table/count/count.js";
import { moveLabel } from "../../table/moves.js";
import { describePlay } from "../../table/playback/narrate.js";
import { stepper } from "../../table/playback/stepper.js";
import { sideNames } from "../../table/seats/names.js";
import { createTable } from "../../table/table.js";
import { api } from "../../transport/api.js";
import { createGraph } from "./graph.js";
import { moveNote } from "./move-note.js";
import { balanceTable, costliestMoves, lossTable } from "./overview.js";

/** @typedef {import("../../parts/coach/judging.js").Judged} Judged */

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params, query, signal }) {
  const origin = await recordSource(params.id, query, signal);
  const { game, record } = origin;
  const source = { record, hand: origin.hand(params.hand) };
  const story = await storyOf(source, signal);
  story.names = origin.names(story.names);
  const [turns, end] = [turnsOf(story), story.history.length];
  let seat = origin.seat(story.names.length);
  let step = 0;
  /** @type {Map<number, Judged>} */
  const judged = new Map();
  /** @type {import("./overview.js").Balance | null} */
  let balance = null;

  const table = createTable({ signal, rules: story.rules });
  const steps = stepper({ count: end + 1, onchange: stepTo, signal });
  const graph = createGraph(end, jumpTo);
  const bar = h("progress", { max: turns.length, value: 0, "aria-label": t("coach.review.progress") });
  const progress = h("div", { class: "review-progress small muted" });
  const [costliest, account] = [0, 1].map(() => h("div", { class: "stack" }));
  const links = h("div", { class: "row" });
  const note = h("section", {
    class: "review-note",
    tabindex: -1,
    "aria-label": t("coach.review.this_move"),
  });
  const board = h("div", { class: "review-board" }, table.element, steps.element);

  /** @param {number} of */
  const movesOf = (of) => turnsOf(story, of).flatMap((index) => judged.get(index) ?? []);

  const level = game?.levels.find(Boolean) ?? undefined;
  const retry = attempt(() => playOn({ ...source, index: step, level }, signal));
  /** @type {import("../../parts/coach/show-me.js").AskLines} */
  const lines = (moves) => api("/api/analysis/lines", { body: { ...source, index: step, ...moves }, signal });
  const share = attempt(() => shareHand(record, source.hand, seat, game?.levels));

  /** @param {string[]} names */
  function countButton(names) {
    const title = t("coach.review.count");
    const onclick = () =>
      openDialog(title, countElement({ scores: story.scores, rules: story.rules, sideNames: names }));
    return h("div", null, h("button", { class: "button", onclick }, title));
  }

  function showStep() {
    const state = stateAt(story, step, seat);
    const play = story.history[step];
    const heading = play
      ? t("coach.review.step", { number: step + 1, name: story.names[play.seat], move: moveLabel(play.move) })
      : t("coach.review.end");
    table.render({ ...state, levels: game?.levels });
    table.highlight(play ? piecesOf(play.move) : null);
    table.say(heading, "plain");
    graph.point(step);
    steps.element.querySelector("input")?.setAttribute("aria-valuetext", spoken(heading));
    if (!play) fill(note, countButton(sideNames(state)));
    else if (play.refused) fill(note, h("p", null, describePlay(state, play)));
    else {
      const analysis = boardPath(origin, story.rules, story.positions[step], source.hand, step);
      fill(note, moveNote({ heading, judged: judged.get(step), table, retry, lines, analysis }));
    }
  }

  /** @param {number} index */
  function stepTo(index) {
    step = index;
    showStep();
    const move = judged.get(step);
    if (move) announce(spoken(`${t(`coach.verdict.${move.verdict}`)}. ${move.summary}`));
  }

  /** @param {number} index */
  function jumpTo(index) {
    steps.set(index);
    stepTo(index);
    board.scrollIntoView({ block: "start" });
    note.focus({ preventScroll: true });
  }

  function showOverview() {
    const own = movesOf(seat);
    const points = own.map(({ index, margin, loss, better }) => ({ index, margin, loss: better ? loss : 0 }));
    graph.draw(balance ? [...points, { index: end, margin: balance.margin, loss: 0 }] : points);
    refill(costliest, own.length === turnsOf(story, seat).length && costliestMoves(own, jumpTo));
    const practise = h(
      "a",
      { class: "button", href: "#/practise", "data-key": "practise" },
      t("coach.practise.title"),
    );
    const replayPath = origin.link(`/replay/${origin.id}`, { hand: source.hand });
    const replay = h(
      "a",
      { class: "button", href: `#${replayPath}`, "data-key": "replay" },
      t("games.replay"),
    );
    const sharing = h("button", { class: "button", "data-key": "share", onclick: share }, t("share.hand"));
    refill(links, handLink(source.hand - 1), handLink(source.hand + 1), practise, replay, sharing);
    const losses = story.names.map((name, of) => ({ name, loss: lossPerDecision(movesOf(of)) }));
    fill(account, balance && [balanceTable(balance, story.sides[0].length > 1), lossTable(losses)]);
  }

  async function weighUp() {
    const losses = story.names.map((_, of) =>
      movesOf(of).reduce((sum, move) => sum + (move.better ? move.loss : 0), 0),
    );
    const weighed = seat;
    const answer = await api("/api/review/balance", { body: { ...source, seat, losses }, signal });
    if (weighed === seat) balance = answer;
    showOverview();
  }

  async function analyse() {
    const count = h("span");
    const tell = () => {
      bar.value = judged.size;
      count.textContent = t("coach.review.judged", { done: judged.size, count: turns.length });
    };
    fill(progress, bar, count);
    tell();
    // The person's own moves come first, since they are what the page is opened for.
    const waiting = [...new Set([...turnsOf(story, seat), ...turns])].filter((index) => !judged.has(index));
    try {
      for await (const moves of judge(source, waiting, signal)) {
        for (const move of moves) judged.set(move.index, move);
        tell();
        showOverview();
        if (moves.some((move) => move.index === step)) showStep();
      }
      if (game) rememberFaults(game.id, source.hand, movesOf(game.seat));
      await weighUp();
      fill(progress);
      announce(t("coach.review.done"));
    } catch (error) {
      if (isAbort(error)) return;
      const again = h("button", { class: "button", onclick: analyse }, t("coach.again"));
      fill(progress, h("p", { class: "note bad grow", role: "alert" }, messageOf(error)), again);
    }
  }

  const seats = menu({
    label: t("coach.review.player"),
    value: String(seat),
    options: story.names.map((label, value) => ({ value: String(value), label })),
    onchange(value) {
      seat = Number(value);
      balance = null;
      showOverview();
      showStep();
      if (judged.size === turns.length) weighUp().catch(report);
    },
  });
  /** @param {number} hand */
  const handLink = (hand) =>
    hand >= 1 &&
    hand <= story.hands &&
    h(
      "a",
      {
        class: "button",
        "data-key": `hand ${hand}`,
        href: `#${origin.link(`/review/${origin.id}/${hand}`, { seat })}`,
      },
      t("coach.hand", { hand }),
    );
  const head = h(
    "div",
    { class: "review-head stack" },
    h("figure", null, h("figcaption", { class: "small muted" }, t("coach.review.graph")), graph.element),
    progress,
    !game && seats,
    costliest,
  );
  const foot = h("div", { class: "review-foot stack" }, account, game && seats, links);
  const title = h("h1", null, t("coach.review.title", { hand: source.hand }));
  const stage = h("div", { class: "review-stage" }, board, note);
  fill(root, h("div", { class: "review" }, title, stage, head, foot));
  showOverview();
  showStep();
  origin.show(`/review/${origin.id}/${source.hand}`, source.hand, { seat });
  analyse();
}
