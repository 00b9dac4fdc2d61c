/** What to practise: the idea that costs most in a person's latest hands, their progress, and those hands to review. */

import { fill, h } from "../../kit/dom.js";
import { isAbort } from "../../kit/notices.js";
import { tile } from "../../kit/tile.js";
import { language, t } from "../../kit/words.js";
import { adviceElement } from "../../parts/coach/advice.js";
import { judgeAll, storyOf, turnsOf } from "../../parts/coach/judging.js";
import { drillTile, mistakesTile } from "../../parts/coach/practice-tiles.js";
import { failure } from "../../parts/coach/reasons.js";
import { secondLookToggle } from "../../parts/coach/second-look.js";
import { recordFileButton } from "../../parts/records/record-file.js";
import { isFirstSight } from "../../store/days.js";
import { games } from "../../store/games.js";
import { noteReview, reviewedHands } from "../../store/practice.js";
import { displayNames } from "../../table/seats/naming.js";
import { api } from "../../transport/api.js";
import { recordOf } from "../../transport/game-sync.js";
import { ApiError } from "../../transport/request.js";
import { standings, trend } from "./progress.js";

/** @typedef {ReturnType<typeof games>[number]} Game */
/** @typedef {{game: Game, hand: number}} Played */
/** @typedef {{played: Played[], status: HTMLElement, progress: HTMLElement, signal: AbortSignal}} Practice */

const LATEST_HANDS = 12;

/** @param {import("../../kit/router.js").Page} page */
export function render({ root, signal }) {
  const played = latestHands();
  const status = h("div", { class: "stack", "aria-live": "polite" });
  const progress = h("div", { class: "stack" });
  const longer = [...new Set(played.map(({ game }) => game))].filter(({ hands }) => hands > 1);
  const reports = longer.map((game) =>
    tile(`/report/${encodeURIComponent(game.id)}`, "flag", t("coach.report.title"), about(game)),
  );
  fill(
    root,
    h("h1", null, t("coach.practise.title")),
    h("section", { class: "panel stack" }, status),
    progress,
    secondLookToggle(),
    reports.length > 0 && [
      h("h2", null, t("coach.practise.reports")),
      h("div", { class: "tiles played-hands" }, reports),
    ],
    h("h2", null, t("coach.practise.review")),
    played.length > 0 && h("div", { class: "tiles played-hands" }, played.map(handTile)),
    h("div", { class: "tiles" }, recordFileButton(signal)),
  );
  advise({ played, status, progress, signal });
}

/** Newest first. A second try at a hand is left out, since its cards were known. @returns {Played[]} */
function latestHands() {
  return games()
    .filter(isFirstSight)
    .flatMap((game) => Array.from({ length: game.hands }, (_, back) => ({ game, hand: game.hands - back })))
    .slice(0, LATEST_HANDS);
}

/** @param {Practice} practice */
async function advise(practice) {
  const { played, status, progress, signal } = practice;
  const bar = h("progress", { max: played.length, value: 0, "aria-label": t("coach.review.progress") });
  fill(status, h("p", null, t("coach.practise.working", { count: played.length })), bar);
  try {
    const known = await reviewedHands();
    const hands = [];
    for (const each of played) {
      const kept = known.get(`${each.game.id}/${each.hand}`);
      const faults = kept?.faults ?? (await findFaults(each, signal).catch(skipIfLost));
      if (faults) hands.push(faults);
      bar.value += 1;
    }
    const advice = await api("/api/advice", { body: { hands }, signal });
    const drills = h("div", { class: "tiles" }, await mistakesTile(), drillTile());
    fill(progress, drills, await trend(), await standings(signal));
    fill(status, adviceElement(advice));
  } catch (error) {
    if (isAbort(error)) return;
    fill(
      status,
      failure(error, () => advise(practice)),
    );
  }
}

/** @param {Played} played @param {AbortSignal} signal */
async function findFaults({ game, hand }, signal) {
  const source = { record: await recordOf(game.id), hand };
  const own = await judgeAll(source, turnsOf(await storyOf(source, signal), game.seat), signal);
  return noteReview(game.id, hand, own);
}

/** A hand whose record is gone or damaged is left out, but any other failure is shown. @param {unknown} error */
function skipIfLost(error) {
  if (error instanceof ApiError && [401, 404, 422].includes(error.status)) return null;
  throw error;
}

/** @param {Game} game */
function about(game) {
  const when = new Date(game.updated).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  return [...displayNames(game.names, game.levels, game.tokens ? null : game.seat), when].join(" · ");
}

/** @param {Played} played */
function handTile({ game, hand }) {
  return tile(
    `/review/${encodeURIComponent(game.id)}/${hand}`,
    "chart",
    t("coach.hand", { hand }),
    about(game),
  );
}
