/** One lesson, played on the table. The server's referee judges every selection and move. */

import { openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { course, markDone, rulesInForce, under } from "../../parts/learn/course.js";
import { sentence } from "../../table/cards/sentence.js";
import { NOTHING } from "../../table/choosing/selection.js";
import { countElement } from "../../table/count/count.js";
import { createTable } from "../../table/table.js";
import { api } from "../../transport/api.js";

/** @typedef {import("../../types.js").TableState} TableState */
/** @typedef {import("#api").LessonStep} Step */

/** @param {string} label @param {() => unknown} onclick @param {string} [kind] */
function button(label, onclick, kind = "") {
  return h("button", { class: `button ${kind}`, onclick }, label);
}

/** @param {TableState} state */
function frozen(state) {
  return { ...state, turn: null };
}

/**
 * @typedef {object} Lesson
 * @property {string} id
 * @property {import("../../types.js").RulesChoice} chosen The person's rules.
 * @property {import("../../types.js").RulesChoice} rules Those that it is played under.
 * @property {import("../../types.js").TableRules} inFull
 * @property {Step[]} steps
 * @property {number} at
 * @property {{id: string, title: string} | undefined} following
 * @property {import("../../table/table.js").Table} table
 * @property {Record<"counter" | "words" | "buttons", HTMLElement>} places
 * @property {AbortSignal} signal
 */

/** @param {string} id */
const pathOf = (id) => /** @type {const} */ (`/api/learn/lessons/${encodeURIComponent(id)}`);

/** @param {import("../../kit/router.js").Page} visit */
export async function render({ root, params: { lesson: id }, query, signal }) {
  const chosen = await rulesInForce(query);
  const lessons = await course(chosen, signal);
  const index = lessons.findIndex((each) => each.id === id);
  // A link may name a lesson on something that the chosen rules lack, such as building.
  const rules = lessons[index]?.applies === false ? { preset: lessons[index].preset, switches: {} } : chosen;
  const { title, steps } = await api(pathOf(id), { body: rules, signal });
  const inFull = await api("/api/rules", { body: rules, signal });
  const table = createTable({
    options: (selection) =>
      api(`${pathOf(id)}/${lesson.at}/options`, { body: { ...rules, ...selection }, signal }),
    play: (move) => play(lesson, move),
    signal,
    rules: inFull,
  });
  const counter = h("span", { class: "muted small" });
  const words = h("div", { class: "lesson-words", tabindex: -1 });
  const buttons = h("div", { class: "row lesson-buttons" });
  const following = lessons.slice(index + 1).find((each) => each.applies);
  /** @type {Lesson} */
  const lesson = {
    id,
    chosen,
    rules,
    inFull,
    steps,
    at: 0,
    following,
    table,
    places: { counter, words, buttons },
    signal,
  };
  const back = {
    class: "button quiet icon-only",
    href: `#${under("/learn", chosen)}`,
    "aria-label": t("learn.back"),
  };
  const head = h("div", { class: "lesson-head" }, h("a", back, icon("list")), h("h1", null, title), counter);
  fill(
    root,
    h(
      "div",
      { class: "lesson" },
      h("section", { class: "lesson-guide" }, head, words, buttons),
      table.element,
    ),
  );
  await begin(lesson, 0);
  if (rules !== chosen) table.say(t("learn.borrowed", { rules: t(`preset.${rules.preset}`) }));
}

/** @param {Lesson} lesson @param {number} at */
async function begin(lesson, at) {
  const { steps, table, places } = lesson;
  const step = steps[at];
  lesson.at = at;
  places.counter.textContent = t("learn.step", { step: at + 1, steps: steps.length });
  fill(places.words, h("p", null, sentence(step.say)));
  fill(places.buttons);
  table.render(frozen(step.opening));
  table.say("");
  places.words.focus();
  await table.show(step.goal ? step.state : frozen(step.state));
  fill(places.buttons, controls(lesson, step));
}

/** @param {Lesson} lesson @param {Step} step */
function controls(lesson, { goal, answers }) {
  const { table } = lesson;
  if (goal)
    return h(
      "button",
      { class: "button", onclick: () => table.selectMove(goal) },
      icon("bulb"),
      t("learn.show_me"),
    );
  if (!answers.length) return onward(lesson);
  return answers.map(({ text, right }) =>
    button(text, () => (right ? pass(lesson) : table.say(t("learn.wrong_answer", { answer: text }), "bad"))),
  );
}

/** @param {Lesson} lesson @param {string} move */
async function play(lesson, move) {
  const { id, at, rules, table, signal } = lesson;
  const verdict = await api(`${pathOf(id)}/${at}/moves`, { body: { ...rules, move }, signal });
  if (verdict.passed) {
    fill(lesson.places.buttons);
    await table.show(frozen(verdict.state));
    pass(lesson, verdict.scores);
  } else table.select(NOTHING);
  if (verdict.message) table.say(verdict.message, "bad");
}

/** @param {Lesson} lesson @param {import("../../types.js").Score[] | null} [scores] The count, if the move ended the hand. */
function pass(lesson, scores) {
  const { steps, at, inFull: rules, table, places } = lesson;
  const done = steps[at].done ?? "";
  const sideNames = [t("learn.you"), t("learn.opponent")];
  const count =
    scores &&
    (() => openDialog(t("learn.count"), countElement({ scores, sideNames, rules }), h("p", null, done)));
  table.say("");
  fill(places.words, h("p", { class: "lesson-passed" }, icon("check"), h("span", null, sentence(done))));
  fill(places.buttons, count && button(t("learn.count"), count), onward(lesson));
  places.words.focus();
  count?.();
}

/** @param {Lesson} lesson */
function onward(lesson) {
  const { id, at, steps, following, chosen } = lesson;
  const next = attempt(() => begin(lesson, at + 1));
  if (at + 1 < steps.length) return button(t("learn.next"), next, "primary lesson-next");
  markDone(id);
  return h(
    "a",
    {
      class: "button primary lesson-next",
      href: `#${under(following ? `/learn/${following.id}` : "/learn", chosen)}`,
    },
    following ? t("learn.next_lesson", { title: following.title }) : t("learn.finish"),
  );
}
