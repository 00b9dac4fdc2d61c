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

/** @param {import("../../kit/router.js").Page} visit */
export async function render({ root, params, query, signal }) {
  const chosen = await rulesInForce(query);
  const path = /** @type {const} */ (`/api/learn/lessons/${encodeURIComponent(params.lesson)}`);
  const lessons = await course(chosen, signal);
  const index = lessons.findIndex(({ id }) => id === params.lesson);
  // A link may name a lesson on something that the chosen rules lack, such as building.
  const borrowed = lessons[index]?.applies === false;
  const rules = borrowed ? { preset: "strict", switches: {} } : chosen;
  const { title, steps } = await api(path, { body: rules, signal });
  const inFull = await api("/api/rules", { body: rules, signal });
  const following = lessons.slice(index + 1).find((lesson) => lesson.applies);

  let at = 0;
  const counter = h("span", { class: "muted small" });
  const words = h("div", { class: "lesson-words", tabindex: -1 });
  const buttons = h("div", { class: "row lesson-buttons" });
  const table = createTable({
    options: (selection) => api(`${path}/${at}/options`, { body: { ...rules, ...selection }, signal }),
    play,
    signal,
    rules: inFull,
  });

  /** @param {string} move */
  async function play(move) {
    const outcome = await api(`${path}/${at}/moves`, { body: { ...rules, move }, signal });
    if (!outcome.passed) {
      table.select(NOTHING);
      table.say(outcome.message ?? "", "bad");
      return;
    }
    fill(buttons);
    await table.show(frozen(outcome.state));
    passed(outcome.scores);
    if (outcome.message) table.say(outcome.message, "bad");
  }

  /** @param {import("../../types.js").Score[] | null} [scores] The count, if the move ended the hand. */
  function passed(scores) {
    const done = steps[at].done ?? "";
    const sideNames = [t("learn.you"), t("learn.opponent")];
    const count =
      scores &&
      (() =>
        openDialog(t("learn.count"), countElement({ scores, sideNames, rules: inFull }), h("p", null, done)));
    table.say("");
    fill(words, h("p", { class: "lesson-passed" }, icon("check"), h("span", null, sentence(done))));
    fill(buttons, count && button(t("learn.count"), count), onward());
    words.focus();
    count?.();
  }

  function onward() {
    if (at + 1 < steps.length)
      return button(
        t("learn.next"),
        attempt(() => begin(at + 1)),
        "primary lesson-next",
      );
    markDone(params.lesson);
    const next = following ? `/learn/${following.id}` : "/learn";
    return h(
      "a",
      { class: "button primary lesson-next", href: `#${under(next, chosen)}` },
      following ? t("learn.next_lesson", { title: following.title }) : t("learn.finish"),
    );
  }

  /** @param {Step} step */
  function controls({ goal, answers }) {
    if (goal)
      return h(
        "button",
        { class: "button", onclick: () => table.selectMove(goal) },
        icon("bulb"),
        t("learn.show_me"),
      );
    if (!answers.length) return onward();
    return answers.map(({ text, right }) =>
      button(text, () => (right ? passed() : table.say(t("learn.wrong_answer", { answer: text }), "bad"))),
    );
  }

  /** @param {number} number */
  async function begin(number) {
    at = number;
    const step = steps[at];
    counter.textContent = t("learn.step", { step: at + 1, steps: steps.length });
    fill(words, h("p", null, sentence(step.say)));
    fill(buttons);
    table.render(frozen(step.opening));
    table.say("");
    words.focus();
    await table.show(step.goal ? step.state : frozen(step.state));
    fill(buttons, controls(step));
    if (borrowed && at === 0) table.say(t("learn.borrowed"));
  }

  const back = {
    class: "button quiet icon-only",
    href: `#${under("/learn", chosen)}`,
    "aria-label": t("learn.back"),
  };
  const head = h("div", { class: "lesson-head" }, h("a", back, icon("list")), h("h1", null, title), counter);
  const guide = h("section", { class: "lesson-guide" }, head, words, buttons);
  fill(root, h("div", { class: "lesson" }, guide, table.element));
  await begin(0);
}
