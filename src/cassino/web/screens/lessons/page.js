/** The list of lessons. */

import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { report } from "../../kit/notices.js";
import { replacePath } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { course, lessonsDone, rulesInForce, under } from "../../parts/learn/course.js";
import { rulesBar } from "../../parts/learn/rules-bar.js";

/** @typedef {import("../../parts/learn/course.js").LessonSummary} LessonSummary */
/** @typedef {import("../../parts/learn/course.js").RulesChoice} RulesChoice */

/** @param {LessonSummary} lesson @param {number} number @param {boolean} done @param {RulesChoice} rules */
function row(lesson, number, done, rules) {
  return h(
    "li",
    null,
    h(
      "a",
      { class: done ? "lesson-link done" : "lesson-link", href: `#${under(`/learn/${lesson.id}`, rules)}` },
      h("span", { class: "lesson-number", "aria-hidden": true }, done ? icon("check") : number),
      h("span", null, h("strong", null, lesson.title), h("span", { class: "muted small" }, lesson.about)),
      done && h("span", { class: "visually-hidden" }, t("learn.done")),
    ),
  );
}

/** @param {LessonSummary[]} all @param {RulesChoice} rules */
function overview(all, rules) {
  const lessons = all.filter((lesson) => lesson.applies);
  const done = lessonsDone();
  const finished = lessons.filter((lesson) => done.has(lesson.id)).length;
  const next = lessons.find((lesson) => !done.has(lesson.id));
  const count = t("learn.progress", { done: finished, all: lessons.length });
  /** @param {string} title @param {boolean} extra */
  const group = (title, extra) => [
    h("h2", null, title),
    h(
      "ol",
      { class: "lesson-list" },
      lessons.map((lesson, at) => lesson.extra === extra && row(lesson, at + 1, done.has(lesson.id), rules)),
    ),
  ];
  return [
    h(
      "div",
      { class: "panel stack" },
      h("p", null, t(next ? "learn.intro" : "learn.all_done")),
      finished > 0 && [
        h("progress", { max: lessons.length, value: finished, "aria-label": count }),
        h("p", { class: "muted small" }, count),
      ],
      h(
        "a",
        { class: "button primary big", href: next ? `#${under(`/learn/${next.id}`, rules)}` : "#/" },
        next ? t(finished ? "learn.continue" : "learn.start", { title: next.title }) : t("learn.play"),
      ),
    ),
    group(t("learn.basics"), false),
    group(t("learn.extras"), true),
    lessons.length < all.length && h("p", { class: "muted small" }, t("learn.left_out")),
    h("a", { class: "button", href: `#${under("/rules", rules)}` }, icon("book"), t("learn.read_rules")),
  ];
}

/** @param {import("../../kit/router.js").Page} visit */
export async function render({ root, query, signal }) {
  const body = h("div", { class: "stack" });
  /** @param {RulesChoice} rules */
  const show = async (rules) => fill(body, ...overview(await course(rules, signal), rules));
  const rules = await rulesInForce(query);
  const bar = await rulesBar(rules, (chosen) => {
    replacePath(under("/learn", chosen));
    show(chosen).catch(report);
  });
  await show(rules);
  fill(root, h("h1", null, t("learn.title")), body, bar);
}
