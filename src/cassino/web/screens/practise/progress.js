/** A person's progress: points lost per decision over time, and their standing in each idea. */

import { h } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { go } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { lineChart, mean, smoothed } from "../../parts/charts.js";
import { handFigures } from "../../store/hands.js";
import { firstTries, reviewedHands } from "../../store/practice.js";
import { api } from "../../transport/api.js";

/** @typedef {{idea: string, lesson: string, found: number, count: number}} Standing */

const HANDS_COUNTED = 100;
const SMOOTHING = 5;

export async function trend() {
  const losses = (await handFigures()).flatMap(({ loss }) => loss ?? []);
  if (losses.length < 2) return null;
  const span = Math.min(SMOOTHING, Math.floor(losses.length / 2));
  const [then, now] = [losses.slice(0, span), losses.slice(-span)].map((some) => mean(some).toFixed(2));
  const description = t("coach.practise.trend_is", { now, then });
  return h(
    "section",
    { class: "panel stack trend" },
    h("h2", null, t("coach.practise.trend")),
    lineChart({ description, lines: [smoothed(losses, span)], fromZero: true }),
    h("p", { class: "small muted" }, description),
  );
}

/** The weakest first, and then those not met yet. @param {AbortSignal} signal */
export async function standings(signal) {
  const hands = [...(await reviewedHands()).values()].slice(-HANDS_COUNTED);
  const { costs } = await api("/api/advice", { body: { hands: hands.map(({ faults }) => faults) }, signal });
  const { ideas } = await api("/api/practice/next", { body: { tries: await firstTries() }, signal });
  const rows = Object.entries(ideas).map(([idea, { lesson, tried, solved }]) => {
    const played = hands.flatMap(({ found }) => found).filter((each) => each === idea).length;
    const missed = costs.find(({ habit }) => habit === idea)?.count ?? 0;
    return { idea, lesson, found: played + solved, count: played + missed + tried };
  });
  const rank = (/** @type {Standing} */ { found, count }) => (count ? (found + 1) / (count + 2) : 1);
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("coach.practise.ideas")),
    h("p", { class: "small muted" }, t("coach.practise.ideas_key")),
    h("ul", { class: "standings" }, rows.sort((a, b) => rank(a) - rank(b)).map(standingRow)),
  );
}

/** @param {Standing} standing */
function standingRow({ idea, lesson, found, count }) {
  const name = t(`ideas.${idea}.name`);
  const figure = count ? t("coach.practise.found", { found, count }) : t("coach.practise.unmet");
  return h(
    "li",
    { "data-idea": idea },
    h(
      "div",
      { class: "grow" },
      h("b", null, name),
      h("small", { class: "muted" }, figure),
      count > 0 && h("progress", { max: count, value: found, "aria-hidden": true }),
    ),
    iconButton("learn", t("coach.practise.lesson_on", { idea: name }), () => go(`/learn/${lesson}`)),
    iconButton("puzzle", t("coach.practise.puzzles_on", { idea: name }), () =>
      go(`/puzzles/next?theme=${idea}`),
    ),
  );
}
