/** The review of a finished hand: step through it with all hands open, while the server judges each move. */

import { menu } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { fill, h, refill } from "../../kit/dom.js";
import { announce, attempt, isAbort, report } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { playOn } from "../../parts/coach/board.js";
import { boardPath } from "../../parts/coach/board-link.js";
import { judge, stateAt, storyOf, turnsOf } from "../../parts/coach/judging.js";
import { failure, piecesOf } from "../../parts/coach/reasons.js";
import { shareHand } from "../../parts/records/hand-link.js";
import { recordSource } from "../../parts/records/record-source.js";
import { isFirstSight } from "../../store/days.js";
import { lossPerDecision } from "../../store/hands.js";
import { noteReview } from "../../store/practice.js";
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

/**
 * @typedef {object} Review
 * @property {import("../../parts/records/record-source.js").RecordSource} origin
 * @property {import("../../parts/coach/judging.js").Source} source
 * @property {import("../../parts/coach/judging.js").Story} story
 * @property {AbortSignal} signal
 * @property {number} seat Whose play is summed up.
 * @property {number} step The entry of the history that is shown.
 * @property {Map<number, import("../../parts/coach/judging.js").Judged>} judged
 * @property {import("./overview.js").Balance | null} balance
 * @property {import("../../table/table.js").Table} table
 * @property {ReturnType<typeof stepper>} steps
 * @property {ReturnType<typeof createGraph>} graph
 * @property {Record<"board" | "note" | "progress" | "costliest" | "account" | "links" | "onward", HTMLElement>} places
 */

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params, query, signal }) {
  const origin = await recordSource(params.id, query, signal);
  const source = { record: origin.record, hand: origin.hand(params.hand) };
  const story = await storyOf(source, signal);
  story.names = origin.names(story.names);
  const end = story.history.length;
  const step = Math.min(Math.max(Number.parseInt(query.get("move") ?? "", 10) || 1, 1), end + 1) - 1;
  /** @type {Review} */
  const review = {
    origin,
    source,
    story,
    signal,
    seat: origin.seat(story.names.length),
    step,
    judged: new Map(),
    balance: null,
    table: createTable({ signal, rules: story.rules }),
    steps: stepper({ count: end + 1, value: step, onchange: (index) => stepTo(review, index), signal }),
    graph: createGraph(end, (index) => jumpTo(review, index)),
    places: {
      board: h("div", { class: "review-board" }),
      note: h("section", { class: "review-note", tabindex: -1, "aria-label": t("coach.review.this_move") }),
      progress: h("div", { class: "review-progress small muted" }),
      costliest: h("div", { class: "stack" }),
      account: h("div", { class: "stack" }),
      links: h("div", { class: "row" }),
      onward: h(
        "button",
        { class: "button", onclick: () => jumpTo(review, nextFault(review) ?? review.step) },
        t("coach.review.next_fault"),
      ),
    },
  };
  layOut(root, review);
  showOverview(review);
  showStep(review);
  origin.show(`/review/${origin.id}/${source.hand}`, source.hand, { seat: review.seat });
  analyse(review);
}

/** @param {HTMLElement} root @param {Review} review */
function layOut(root, review) {
  const { origin, story, graph, places } = review;
  const seats = menu({
    label: t("coach.review.player"),
    value: String(review.seat),
    options: story.names.map((label, value) => ({ value: String(value), label })),
    onchange: (value) => changeSeat(review, Number(value)),
  });
  const figure = h(
    "figure",
    null,
    h("figcaption", { class: "small muted" }, t("coach.review.graph")),
    graph.element,
  );
  fill(places.board, review.table.element, review.steps.element);
  fill(
    root,
    h(
      "div",
      { class: "review" },
      h("h1", null, t("coach.review.title", { hand: review.source.hand })),
      h("div", { class: "review-stage" }, places.board, places.note),
      h(
        "div",
        { class: "review-head stack" },
        figure,
        places.progress,
        !origin.game && seats,
        places.costliest,
      ),
      h("div", { class: "review-foot stack" }, places.account, origin.game && seats, places.links),
    ),
  );
}

/** Those judged so far. @param {Review} review @param {number} seat */
const movesOf = ({ story, judged }, seat) => turnsOf(story, seat).flatMap((index) => judged.get(index) ?? []);

/** @param {Review} review */
const nextFault = (review) =>
  movesOf(review, review.seat).find(({ index, better }) => better && index > review.step)?.index;

/** On a phone the list of faults is below the fold, so the note leads to them. @param {Review} review */
function offerNextFault(review) {
  review.places.onward.hidden = nextFault(review) === undefined;
}

/** @param {Review} review @param {number} seat */
function changeSeat(review, seat) {
  Object.assign(review, { seat, balance: null });
  showOverview(review);
  showStep(review);
  if (review.judged.size === turnsOf(review.story).length) weighUp(review).catch(report);
}

/** @param {Review} review @param {number} index */
function stepTo(review, index) {
  review.step = index;
  showStep(review);
  const move = review.judged.get(index);
  if (move)
    announce(spoken([`${t(`coach.verdict.${move.verdict}`)}.`, move.summary, move.idea?.text].join(" ")));
}

/** @param {Review} review @param {number} index */
function jumpTo(review, index) {
  review.steps.set(index);
  stepTo(review, index);
  review.places.board.scrollIntoView({ block: "start" });
  review.places.note.focus({ preventScroll: true });
}

/** @param {Review} review */
function showStep(review) {
  const { origin, story, step, table, places } = review;
  const state = stateAt(story, step, review.seat);
  const play = story.history[step];
  const heading = play
    ? t("coach.review.step", { number: step + 1, name: story.names[play.seat], move: moveLabel(play.move) })
    : t("coach.review.end");
  table.render({ ...state, levels: origin.game?.levels });
  table.highlight(play ? piecesOf(play.move) : null);
  table.say(heading, "plain");
  review.graph.point(step);
  offerNextFault(review);
  review.steps.element.querySelector("input")?.setAttribute("aria-valuetext", spoken(heading));
  if (!play) fill(places.note, countButton(story, sideNames(state)));
  else if (play.refused) fill(places.note, h("p", null, describePlay(state, play)));
  else fill(places.note, noteOnMove(review, heading));
}

/** @param {Review} review @param {string} heading */
function noteOnMove({ origin, source, story, step, judged, table, places, signal }, heading) {
  const spot = { ...source, index: step };
  const level = origin.game?.levels.find(Boolean) ?? undefined;
  return moveNote({
    heading,
    judged: judged.get(step),
    table,
    onward: places.onward,
    retry: attempt(() => playOn({ ...spot, level }, signal)),
    lines: (moves) => api("/api/analysis/lines", { body: { ...spot, ...moves }, signal }),
    analysis: boardPath(origin, story.rules, story.positions[step], source.hand, step),
  });
}

/** @param {Review["story"]} story @param {string[]} sideNames */
function countButton({ scores, rules }, sideNames) {
  const title = t("coach.review.count");
  const onclick = () => openDialog(title, countElement({ scores, rules, sideNames }));
  return h("div", null, h("button", { class: "button", onclick }, title));
}

/** @param {Review} review */
function showOverview(review) {
  const { story, seat, balance, places } = review;
  const own = movesOf(review, seat);
  const points = own.map(({ index, margin, loss, better }) => ({ index, margin, loss: better ? loss : 0 }));
  review.graph.draw(
    balance ? [...points, { index: story.history.length, margin: balance.margin, loss: 0 }] : points,
  );
  const isJudged = own.length === turnsOf(story, seat).length;
  refill(places.costliest, isJudged && costliestMoves(own, (index) => jumpTo(review, index)));
  refill(places.links, links(review));
  offerNextFault(review);
  const losses = story.names.map((name, of) => ({ name, loss: lossPerDecision(movesOf(review, of)) }));
  fill(places.account, balance && [balanceTable(balance, story.sides[0].length > 1), lossTable(losses)]);
}

/** @param {Review} review */
function links({ origin, source, story, seat }) {
  /** @param {string} label @param {string} path */
  const link = (label, path) => h("a", { class: "button", "data-key": label, href: `#${path}` }, label);
  const neighbours = [source.hand - 1, source.hand + 1].filter((hand) => hand >= 1 && hand <= story.hands);
  const share = attempt(() => shareHand(origin.record, source.hand, seat, origin.game?.levels));
  return [
    neighbours.map((hand) =>
      link(t("coach.hand", { hand }), origin.link(`/review/${origin.id}/${hand}`, { seat })),
    ),
    story.hands > 1 && link(t("coach.report.title"), origin.link(`/report/${origin.id}`, { seat })),
    link(t("coach.practise.title"), "/practise"),
    link(t("games.replay"), origin.link(`/replay/${origin.id}`, { hand: source.hand })),
    h("button", { class: "button", "data-key": "share", onclick: share }, t("share.hand")),
  ];
}

/** @param {Review} review */
async function weighUp(review) {
  const { source, story, seat, signal } = review;
  const losses = story.names.map((_, of) =>
    movesOf(review, of).reduce((sum, move) => sum + (move.better ? move.loss : 0), 0),
  );
  const balance = await api("/api/review/balance", { body: { ...source, seat, losses }, signal });
  if (review.seat === seat) showOverview(Object.assign(review, { balance }));
}

/** @param {Review} review */
function showProgress({ story, judged, places }) {
  const [done, count] = [judged.size, turnsOf(story).length];
  const bar = h("progress", { max: count, value: done, "aria-label": t("coach.review.progress") });
  fill(places.progress, bar, h("span", null, t("coach.review.judged", { done, count })));
}

/** The move on the table comes first, and then the person's own. @param {Review} review */
async function analyse(review) {
  const {
    origin: { game },
    source,
    story,
    judged,
    places,
    signal,
  } = review;
  const turns = turnsOf(story);
  const order = new Set([
    ...turns.filter((index) => index === review.step),
    ...turnsOf(story, review.seat),
    ...turns,
  ]);
  const waiting = [...order].filter((index) => !judged.has(index));
  showProgress(review);
  try {
    for await (const moves of judge(source, waiting, signal)) {
      for (const move of moves) judged.set(move.index, move);
      showProgress(review);
      showOverview(review);
      if (moves.some(({ index }) => index === review.step)) showStep(review);
    }
    if (game && isFirstSight(game)) noteReview(game.id, source.hand, movesOf(review, game.seat));
    await weighUp(review);
    fill(places.progress);
    announce(t("coach.review.done"));
  } catch (error) {
    if (isAbort(error)) return;
    fill(
      places.progress,
      failure(error, () => analyse(review)),
    );
  }
}
