/** The counting drill: a hand is played before the person's eyes, and stopped for questions on what is still out. */

import { fill, h } from "../../kit/dom.js";
import { announce, attempt } from "../../kit/notices.js";
import { go } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { rulesInForce } from "../../parts/learn/course.js";
import { randomHex } from "../../store/pledges.js";
import { spoken } from "../../table/cards/card.js";
import { sentence } from "../../table/cards/sentence.js";
import { describePlay } from "../../table/playback/narrate.js";
import { createTable } from "../../table/table.js";
import { api } from "../../transport/api.js";
import { wayOut } from "./solver.js";

/**
 * @typedef {object} Drill
 * @property {import("#api").Drill} hand
 * @property {import("../../table/table.js").Table} table
 * @property {HTMLElement} words
 * @property {HTMLElement} buttons
 * @property {number} plays Those shown so far.
 * @property {boolean[]} answers
 */

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, query, signal }) {
  const body = { ...(await rulesInForce(query)), seed: query.get("seed") ?? randomHex() };
  const hand = await api("/api/practice/counting", { body, signal });
  const table = createTable({ signal, rules: hand.rules });
  const [words, buttons] = [h("div", { class: "puzzle-words", tabindex: -1 }), h("div", { class: "row" })];
  /** @type {Drill} */
  const drill = { hand, table, words, buttons, plays: 0, answers: [] };
  const head = h("div", { class: "puzzle-head" }, wayOut("/puzzles"), h("h1", null, t("drill.title")));
  fill(
    root,
    h("div", { class: "puzzle" }, h("div", { class: "puzzle-guide" }, head, words, buttons), table.element),
  );
  table.render(stateOf(drill));
  fill(words, h("p", null, t("drill.intro")));
  offerMore(drill);
}

/** @param {Drill} drill */
const stateOf = ({ hand, plays }) => ({
  ...hand.states[plays],
  turn: null,
  history: hand.history.slice(0, plays),
});

/** @param {Drill} drill */
function offerMore(drill) {
  const { answers, hand, words, buttons } = drill;
  const isOver = answers.length === hand.questions.length;
  const score = { right: answers.filter(Boolean).length, count: answers.length };
  if (isOver) words.append(h("p", { class: "puzzle-verdict" }, t("drill.score", score)));
  const onclick = isOver ? () => go("/puzzles/counting") : attempt(() => playToQuestion(drill));
  fill(
    buttons,
    h("button", { class: "button primary", onclick }, t(isOver ? "exhibition.another" : "drill.go_on")),
  );
}

/** @param {Drill} drill */
async function playToQuestion(drill) {
  const { hand, table, words, buttons } = drill;
  const question = hand.questions[drill.answers.length];
  fill(words, h("p", null, t("drill.intro"))).focus();
  fill(buttons);
  while (drill.plays < question.after) {
    const play = hand.history[drill.plays++];
    announce(spoken(describePlay(stateOf(drill), play)));
    await table.show(stateOf(drill));
  }
  const place = t("drill.progress", { number: drill.answers.length + 1, count: hand.questions.length });
  fill(words, h("p", { class: "small muted" }, place), h("p", null, sentence(question.text))).focus();
  /** @param {import("#api").QuizAnswer} answer */
  const choice = ({ text, right }) =>
    h(
      "button",
      { class: "button drill-answer", onclick: () => mark(drill, question, right) },
      sentence(text),
    );
  fill(buttons, question.answers.map(choice));
}

/** @param {Drill} drill @param {import("#api").DrillQuestion} question @param {boolean} right */
function mark(drill, { answers, why }, right) {
  drill.answers.push(right);
  const verdict = right
    ? t("drill.right")
    : t("drill.wrong", { answer: answers.find((each) => each.right)?.text });
  const heading = h("p", { class: `puzzle-verdict ${right ? "right" : "wrong"}` }, sentence(verdict));
  fill(drill.words, heading, h("p", null, sentence(why))).focus();
  offerMore(drill);
}
