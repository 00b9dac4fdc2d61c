/** What to practise: the habit that costs most across a person's latest hands, and those hands to review. */

import { fill, h } from "../../kit/dom.js";
import { isAbort, messageOf } from "../../kit/notices.js";
import { tile } from "../../kit/tile.js";
import { language, t } from "../../kit/words.js";
import { judge, knownFaults, rememberFaults, storyOf, turnsOf } from "../../parts/coach/judging.js";
import { recordFileButton } from "../../parts/records/record-file.js";
import { isFirstSight } from "../../store/days.js";
import { games } from "../../store/games.js";
import { displayNames } from "../../table/seats/naming.js";
import { api } from "../../transport/api.js";
import { recordOf } from "../../transport/game-sync.js";
import { ApiError } from "../../transport/request.js";

/** @typedef {{game: ReturnType<typeof games>[number], hand: number}} Played */
/** @typedef {{habit: string | null, text: string, lesson: string | null, costs: {habit: string, count: number, points: number}[]}} Advice */

const LATEST_HANDS = 12;

/** Newest first. A second try at a hand is left out, since its cards were known. @returns {Played[]} */
function latestHands() {
  return games()
    .filter(isFirstSight)
    .flatMap((game) => Array.from({ length: game.hands }, (_, back) => ({ game, hand: game.hands - back })))
    .slice(0, LATEST_HANDS);
}

/** @param {Played} played @param {AbortSignal} signal */
async function findFaults({ game, hand }, signal) {
  const source = { record: await recordOf(game.id), hand };
  const own = [];
  for await (const moves of judge(source, turnsOf(await storyOf(source, signal), game.seat), signal))
    own.push(...moves);
  return rememberFaults(game.id, hand, own);
}

/** A hand whose record is gone or damaged is left out, but any other failure is shown. @param {unknown} error */
function skipIfLost(error) {
  if (error instanceof ApiError && [401, 404, 422].includes(error.status)) return null;
  throw error;
}

/** @param {Advice} advice */
function adviceElement({ habit, text, lesson, costs }) {
  const heads = ["habit", "times", "points"].map((name) =>
    h("th", { scope: "col" }, t(`coach.column.${name}`)),
  );
  const rows = costs.map(({ habit, count, points }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, t(`coach.habit.${habit}`)),
      h("td", null, count),
      h("td", null, points.toFixed(1)),
    ),
  );
  const training = habit
    ? [
        tile(`/learn/${lesson}`, "learn", t("coach.practise.lesson"), t(`lesson.${lesson}.title`)),
        tile(`/puzzles?theme=${habit}`, "puzzle", t("coach.puzzles.title"), t(`coach.theme.${habit}`)),
      ]
    : [
        tile("/new", "plus", t("coach.practise.play"), t("coach.practise.play_about")),
        tile("/puzzles", "puzzle", t("coach.puzzles.title"), t("coach.puzzles.about")),
      ];
  return [
    h("p", { class: "advice" }, text),
    habit && h("p", null, t(`coach.tip.${habit}`)),
    h("div", { class: "tiles" }, training),
    habit &&
      h("table", { class: "data costs" }, h("thead", null, h("tr", null, heads)), h("tbody", null, rows)),
  ];
}

/** @param {Played} played */
function handTile({ game, hand }) {
  const when = new Date(game.updated).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const about = `${displayNames(game.names, game.levels, game.tokens ? null : game.seat).join(" · ")} · ${when}`;
  return tile(`/review/${encodeURIComponent(game.id)}/${hand}`, "chart", t("coach.hand", { hand }), about);
}

/** @param {import("../../kit/router.js").Page} page */
export function render({ root, signal }) {
  const played = latestHands();
  const advice = h("section", { class: "panel stack" });
  const status = h("div", { class: "stack", "aria-live": "polite" });

  async function advise() {
    const bar = h("progress", { max: played.length, value: 0, "aria-label": t("coach.review.progress") });
    fill(status, h("p", null, t("coach.practise.working", { count: played.length })), bar);
    try {
      const hands = [];
      for (const each of played) {
        const faults =
          knownFaults(each.game.id, each.hand) ?? (await findFaults(each, signal).catch(skipIfLost));
        if (faults) hands.push(faults);
        bar.value += 1;
      }
      fill(status, adviceElement(await api("/api/advice", { body: { hands }, signal })));
    } catch (error) {
      if (isAbort(error)) return;
      const again = h("button", { class: "button", onclick: advise }, t("coach.again"));
      fill(status, h("p", { class: "note bad" }, messageOf(error)), again);
    }
  }

  fill(
    root,
    h("h1", null, t("coach.practise.title")),
    fill(advice, status),
    h("h2", null, t("coach.practise.review")),
    played.length > 0 && h("div", { class: "tiles played-hands" }, played.map(handTile)),
    h("div", { class: "tiles" }, recordFileButton(signal)),
  );
  advise();
}
