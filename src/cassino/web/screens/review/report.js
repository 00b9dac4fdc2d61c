/** A report on a whole game: the race, the moments that decided it, and one thing to practise. */

import { fill, h, section } from "../../kit/dom.js";
import { announce, isAbort } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { lineChart } from "../../parts/charts.js";
import { adviceElement } from "../../parts/coach/advice.js";
import { judgeAll, storyOf, turnsOf } from "../../parts/coach/judging.js";
import { failure, ideaElement, signed } from "../../parts/coach/reasons.js";
import { recordSource } from "../../parts/records/record-source.js";
import { isFirstSight } from "../../store/days.js";
import { noteReview } from "../../store/practice.js";
import { sentence } from "../../table/cards/sentence.js";
import { api } from "../../transport/api.js";

/** @typedef {import("../../parts/coach/judging.js").Judged} Judged */
/**
 * @typedef {object} Report
 * @property {import("../../parts/records/record-source.js").RecordSource} origin
 * @property {import("../../parts/coach/judging.js").Story} first The first hand, with the names shown.
 * @property {number} seat
 * @property {Judged[][]} hands Those judged so far.
 * @property {HTMLElement} body
 * @property {AbortSignal} signal
 */

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params, query, signal }) {
  const origin = await recordSource(params.id, query, signal);
  const first = await storyOf({ record: origin.record, hand: 1 }, signal);
  first.names = origin.names(first.names);
  const body = h("div", { class: "stack" });
  fill(root, h("h1", null, t("coach.report.title")), body);
  compile({ origin, first, seat: origin.seat(first.names.length), hands: [], body, signal });
}

/** @param {Report} report */
async function compile(report) {
  const { origin, first, seat, hands, body, signal } = report;
  const bar = h("progress", {
    max: first.hands,
    value: hands.length,
    "aria-label": t("coach.review.progress"),
  });
  fill(body, h("p", null, t("coach.practise.working", { count: first.hands })), bar);
  try {
    while (hands.length < first.hands) {
      hands.push(await judgeHand(report, hands.length + 1));
      bar.value = hands.length;
    }
    const faults = hands.flatMap((moves, before) =>
      moves.flatMap(({ better, index, seat, habit, loss }) =>
        better
          ? [/** @type {import("#api").PlacedFault} */ ({ hand: before + 1, index, seat, habit, loss })]
          : [],
      ),
    );
    draw(report, await api("/api/review/game", { body: { record: origin.record, seat, faults }, signal }));
    announce(t("coach.review.done"));
  } catch (error) {
    if (isAbort(error)) return;
    fill(
      body,
      failure(error, () => compile(report)),
    );
  }
}

/** @param {Report} report @param {number} hand */
async function judgeHand({ origin: { record, game }, signal }, hand) {
  const moves = await judgeAll({ record, hand }, turnsOf(await storyOf({ record, hand }, signal)), signal);
  const own = moves.filter(({ seat }) => seat === game?.seat);
  if (game && isFirstSight(game)) noteReview(game.id, hand, own);
  return moves;
}

/** @param {Report} report @param {import("#api").GameReport} answer */
function draw(report, { race, moments, advice }) {
  const decisive = moments.map((moment) => momentLink(report, moment));
  fill(
    report.body,
    section(t("coach.report.race"), raceChart(report, race)),
    section(
      t("coach.report.moments"),
      moments.length ? decisive : h("p", null, t("coach.report.no_moments")),
    ),
    section(t("coach.report.one_thing"), adviceElement(advice)),
  );
}

/** @param {Report} report @param {number[][]} race */
function raceChart({ first: { sides, names }, seat }, race) {
  const ownFirst = [...sides.keys()].sort(
    (a, b) => Number(sides[b].includes(seat)) - Number(sides[a].includes(seat)),
  );
  const lines = ownFirst.map((side) => race.map((totals) => totals[side]));
  const keys = ownFirst.map((side, rank) =>
    t("coach.report.race_spoken", {
      name: sides[side].map((each) => names[each]),
      totals: lines[rank].join(" → "),
    }),
  );
  const key = keys.map((text, rank) => h("li", { class: rank ? "other" : "own" }, h("bdi", null, text)));
  return [
    lineChart({ description: t("coach.report.race"), lines, fromZero: true }),
    h("ul", { class: "race-key" }, key),
  ];
}

/** @param {Report} report @param {import("#api").MomentJson} moment */
function momentLink({ origin, first, hands }, { hand, index }) {
  const { seat, loss, played, better, idea } = hands[hand - 1].filter((move) => move.index === index)[0];
  const path = origin.link(`/review/${origin.id}/${hand}`, { move: index + 1 });
  return h(
    "a",
    { class: "tile costly", href: `#${path}` },
    h("b", { class: "loss" }, signed(-loss)),
    h(
      "div",
      null,
      h("p", null, sentence(t("coach.report.moment", { hand, name: first.names[seat], move: played.label }))),
      h("p", { class: "small muted" }, sentence(t("coach.review.better", { move: better?.label }))),
      ideaElement(idea),
    ),
  );
}
