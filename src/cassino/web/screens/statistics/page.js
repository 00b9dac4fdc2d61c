/** The person's rating, and what their hands and games add up to. */

import { fill, h } from "../../kit/dom.js";
import { isAbort } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { bars, lineChart, mean, smoothed } from "../../parts/charts.js";
import { fetchRating, suggestionText } from "../../parts/rating.js";
import { isFirstSight } from "../../store/days.js";
import { allGames, games } from "../../store/games.js";
import { figuresOf, handFigures, noteHand } from "../../store/hands.js";
import { characterName } from "../../table/seats/characters.js";
import { api } from "../../transport/api.js";
import { recordOf } from "../../transport/game-sync.js";
import { rivalries } from "./rivalries.js";

/** @typedef {import("../../store/hands.js").HandFigures} HandFigures */

const SHOWN = 200;
const SMOOTHING = 10;
const GAMES_CAUGHT_UP = 20;
/** Standard deviations that hold the truth 19 times in 20. */
const DOUBT = 2;

/** @param {string} name @param {import("../../kit/dom.js").Child[]} children */
const panel = (name, ...children) =>
  h(
    "section",
    { class: "panel stack", "data-topic": name },
    h("h2", null, t(`stats.topic.${name}`)),
    ...children,
  );

/** @param {string} text */
const remark = (text) => h("p", { class: "small muted" }, text);

/** @param {import("#api").RatingJson} answer */
function ratingPanel(answer) {
  const { history, levels, chances } = answer;
  const { rating, deviation } = history[history.length - 1];
  const count = history.length - 1;
  if (count === 0) return panel("rating", h("p", null, t("stats.unrated")), remark(t("stats.rating_how")));
  const shown = history.slice(-SHOWN);
  const description = t("stats.rating_is", { rating, doubt: DOUBT * deviation, count });
  return panel(
    "rating",
    h(
      "p",
      null,
      h("b", { class: "rating" }, rating),
      " ",
      t("stats.doubt", { doubt: DOUBT * deviation, count }),
    ),
    lineChart({
      description,
      lines: [shown.map((each) => each.rating)],
      spread: shown.map((each) => DOUBT * each.deviation),
      marks: Object.entries(levels).map(([level, value]) => ({ value, label: characterName(level) })),
    }),
    h("p", { class: "note" }, suggestionText(answer)),
    h("h3", null, t("stats.chances")),
    bars(
      Object.entries(chances).map(([level, share]) => ({
        label: `${characterName(level)} · ${levels[level]}`,
        share,
        figure: percent(share),
      })),
    ),
    remark(t("stats.rating_how")),
  );
}

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {HandFigures[]} hands */
function pointsPanel(hands) {
  const lines = [hands.map(({ points }) => points), hands.map(({ others }) => others)];
  const [yours, theirs] = lines.map((line) => mean(line).toFixed(1));
  const description = t("stats.points_are", { yours, theirs, count: hands.length });
  return panel(
    "points",
    h("p", null, description),
    lineChart({
      description,
      lines: lines.map((line) => smoothed(line, SMOOTHING).slice(-SHOWN)),
      fromZero: true,
    }),
    remark(t("stats.points_key", { count: SMOOTHING })),
  );
}

/** @param {HandFigures[]} hands */
function awardsPanel(hands) {
  const rows = [...new Set(hands.flatMap(({ awards }) => Object.keys(awards)))].flatMap((name) => {
    const [won, all] = [0, 1].map((part) => mean(hands.map(({ awards }) => awards[name]?.[part] ?? 0)));
    return all ? { label: t(`score.${name}`), share: won / all, figure: percent(won / all) } : [];
  });
  return panel("awards", bars(rows), remark(t("stats.awards_key")));
}

/** @param {HandFigures[]} hands */
function lossPanel(hands) {
  const losses = hands.flatMap(({ loss }) => loss ?? []);
  const description = t("stats.loss_is", { loss: mean(losses).toFixed(2), count: losses.length });
  return panel(
    "loss",
    losses.length > 0 && [
      h("p", null, description),
      lineChart({ description, lines: [losses.slice(-SHOWN)], fromZero: true }),
    ],
    remark(t("stats.loss_key")),
    h("a", { class: "button", href: "#/practise" }, t("stats.review_latest")),
  );
}

/** Takes figures from the records of games that were not finished in this browser, or in this version. @param {AbortSignal} signal */
async function catchUp(signal) {
  const [listed] = await Promise.all([allGames(), handFigures()]);
  const behind = listed.filter(
    (game) =>
      isFirstSight(game) &&
      !game.tokens &&
      !game.lowestWins &&
      Array.from({ length: game.recorded }).some((_, hand) => !figuresOf(game.id, hand + 1)),
  );
  for (const { id, seat, updated } of behind.slice(0, GAMES_CAUGHT_UP)) {
    const replay = await recordOf(id)
      .then((record) => api("/api/replay", { body: { record }, signal }))
      .catch((error) => {
        if (isAbort(error)) throw error;
      });
    for (const hand of replay?.hands ?? [])
      noteHand(id, hand, seat % hand.scores.length, updated + hand.index);
  }
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, signal }) {
  const heading = h("h1", null, t("stats.title"));
  fill(root, heading, h("progress", { "aria-label": t("stats.title") }));
  const [rating] = await Promise.all([fetchRating(signal), catchUp(signal)]);
  const [hands, pairs] = [await handFigures(), rivalries(games())];
  fill(
    root,
    heading,
    h(
      "div",
      { class: "statistics" },
      ratingPanel(rating),
      hands.length > 0 && [pointsPanel(hands), awardsPanel(hands), lossPanel(hands)],
      pairs.length > 0 && panel("people", bars(pairs), remark(t("stats.people_key"))),
    ),
    hands.length === 0 && h("a", { class: "button primary big", href: "#/new" }, t("new.title")),
  );
}
