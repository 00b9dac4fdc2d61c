/** The review of a finished hand: step through it with all hands open, while the server judges each move. */

import { spoken } from "../cards/card.js";
import { displayNames } from "../game/naming.js";
import { api } from "../lib/api.js";
import { menu } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h, refill } from "../lib/dom.js";
import { findGame, recordOf, rememberGame } from "../lib/games.js";
import { moveLabel } from "../lib/moves.js";
import { announce, attempt, isAbort, messageOf, report } from "../lib/notices.js";
import { go } from "../lib/router.js";
import { t } from "../lib/words.js";
import { countElement } from "../table/count.js";
import { sideNames } from "../table/names.js";
import { describePlay } from "../table/narrate.js";
import { stepper } from "../table/stepper.js";
import { createTable } from "../table/table.js";
import { createGraph } from "./graph.js";
import { FILE, judge, openedRecord, rememberFaults, storyOf, turnsOf } from "./judging.js";
import { moveNote } from "./move-note.js";
import { balanceTable, costliestMoves } from "./overview.js";
import { piecesOf } from "./reasons.js";

/** @typedef {import("./judging.js").Judged} Judged */

/** @param {import("./judging.js").Story} story @param {number} step @param {number} seat */
function stateAt({ positions, names, sides, history }, step, seat) {
  const { hands, stock, turn, ...shown } = positions[step];
  const hand_counts = hands.map((hand) => hand.length);
  const state = {
    ...shown,
    seat,
    names,
    sides,
    hands,
    hand: hands[seat],
    hand_counts,
    stock_count: stock.length,
  };
  return { ...state, turn: step < history.length ? turn : null };
}

/** @param {import("../lib/types.js").Page} page */
export async function render({ root, params, query, signal }) {
  const game = findGame(params.id);
  const record = params.id === FILE ? openedRecord.get() : game && (await recordOf(params.id));
  if (!record) throw new Error(t("coach.review.no_record"));
  const source = { record, hand: Number(params.hand) };
  const story = await storyOf(source, signal);
  if (game?.levels?.length)
    story.names = displayNames(game.names, game.levels, game.tokens ? null : game.seat);
  const [turns, end] = [turnsOf(story), story.history.length];
  const asked = query.has("seat") ? Number(query.get("seat")) : -1;
  let seat = asked in story.names ? asked : (game?.seat ?? 0);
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

  const retry = attempt(async () => {
    const level = game?.levels?.find((each) => each) ?? undefined;
    const { id, token, seat } = await api("/api/review/retry", {
      body: { ...source, move: step, level },
      signal,
    });
    rememberGame({ id, token, seat, practice: true });
    go(`/table/${id}`);
  });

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
    else fill(note, moveNote({ heading, judged: judged.get(step), table, retry }));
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
    refill(links, handLink(source.hand - 1), handLink(source.hand + 1), practise);
    fill(account, balance && balanceTable(balance, story.sides[0].length > 1));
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
        href: `#/review/${encodeURIComponent(params.id)}/${hand}?seat=${seat}`,
      },
      t("coach.hand", { hand }),
    );
  const head = h(
    "div",
    { class: "review-head stack" },
    h("h1", null, t("coach.review.title", { hand: source.hand })),
    h("figure", null, h("figcaption", { class: "small muted" }, t("coach.review.graph")), graph.element),
    progress,
    !game && seats,
    costliest,
  );
  const foot = h("div", { class: "review-foot stack" }, account, game && seats, links);
  fill(root, h("div", { class: "review" }, head, h("div", { class: "review-stage" }, board, note), foot));
  showOverview();
  showStep();
  analyse();
}
