/** The way into the puzzles: the person's rating, the stream, and the other kinds of practice. */

import { menu } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { replacePath } from "../../kit/router.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { drillTile, mistakesTile } from "../../parts/coach/practice-tiles.js";
import { rulesInForce } from "../../parts/learn/course.js";
import { rulesBar } from "../../parts/learn/rules-bar.js";
import { rulesToText } from "../../parts/rules/rules.js";
import { today } from "../../store/days.js";
import { bestRun, firstTries } from "../../store/practice.js";
import { pick } from "./stream.js";

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, query, signal }) {
  const [rules, tries] = await Promise.all([rulesInForce(query), firstTries()]);
  const { id: daily, rating, deviation, ideas } = await pick({ day: today() }, signal);
  if (!((query.get("theme") ?? "") in ideas)) query.delete("theme");
  const start = h("a", { class: "button primary big" }, t("coach.puzzles.start"));
  const best = bestRun.get();
  const run = tile(
    "/puzzles/run",
    "flag",
    t("coach.run.title"),
    best ? t("coach.run.best", { count: best }) : t("coach.run.about"),
  );
  /** @param {string} name @param {string} value */
  function choose(name, value) {
    if (value) query.set(name, value);
    else query.delete(name);
    const search = String(query) && `?${query}`;
    replacePath(`/puzzles${search}`);
    start.setAttribute("href", `#/puzzles/next${search}`);
    run.setAttribute("href", `#/puzzles/run${search}`);
  }
  const themes = menu({
    label: t("coach.filter.theme"),
    value: query.get("theme") ?? "",
    options: [
      { value: "", label: t("coach.puzzles.any") },
      ...Object.keys(ideas).map((value) => ({ value, label: t(`ideas.${value}.name`) })),
    ],
    onchange: (value) => choose("theme", value),
  });
  const isDailyDone = tries.some(({ id }) => id === daily);
  const dailyAbout = t(isDailyDone ? "coach.puzzles.daily_done" : "coach.puzzles.daily_about");
  const standing = [
    h("p", { class: "puzzle-rating" }, t("coach.puzzles.rating", { rating, doubt: deviation })),
    h("p", { class: "muted puzzles-done" }, t("coach.puzzles.done", { count: tries.length })),
  ];
  const ways = [
    tile(`/puzzles/${daily}?daily`, "calendar", t("coach.puzzles.daily"), dailyAbout),
    run,
    await mistakesTile(),
    drillTile(),
  ];
  const bar = await rulesBar(rules, (chosen) => choose("rules", rulesToText(chosen)));
  if (signal.aborted) return;
  choose("theme", query.get("theme") ?? "");
  fill(
    root,
    h("h1", null, t("coach.puzzles.title")),
    h("div", { class: "panel stack" }, h("div", null, standing), start, themes),
    h("div", { class: "tiles" }, ways),
    bar,
    h("p", { class: "small muted" }, t("coach.puzzles.method")),
  );
}
