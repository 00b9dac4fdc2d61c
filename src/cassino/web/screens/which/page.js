/** "Which Cassino do you play?": by country, or by four questions. Each step has an address, so Back undoes it. */

import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt, report } from "../../kit/notices.js";
import { go } from "../../kit/router.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { countries, countryName, homeCountry, withAnswer } from "../../parts/rules/countries.js";
import { lastRules, ruleBook, rulesName, rulesToText } from "../../parts/rules/rules.js";
import { changeList, settingText } from "../../parts/rules/summary.js";
import { lastSetup, rememberTerms, startGame } from "../../parts/starting/setup.js";
import { changeSettings } from "../../store/settings.js";
import { nearestRules, QUESTIONS } from "./questions.js";

/** @typedef {import("../../types.js").RulesChoice} RulesChoice */
/** @typedef {import("../../parts/rules/countries.js").Country} Country */

/** @param {RulesChoice} rules */
function adopt(rules) {
  rememberTerms({ name: "", rules });
  changeSettings({ rulesChosen: true });
  go("/which?chosen");
}

/** @param {string} preset */
async function choosePreset(preset) {
  const book = await ruleBook().catch(report);
  if (book?.presets[preset].first_question) go(`/which?preset=${preset}`);
  else if (book) adopt({ preset, switches: {} });
}

/** @param {() => unknown} onclick @param {string} label @param {string} [about] @param {Node} [picture] */
function option(onclick, label, about, picture) {
  const words = h("span", { class: "grow" }, h("b", null, label), about && h("small", null, about));
  return h("button", { class: "tile option", type: "button", onclick }, picture, words);
}

/** @param {string} question @param {Node[]} options @param {string} [above] */
function step(question, options, above) {
  return [
    h("div", null, above && h("p", { class: "small muted" }, above), h("h1", null, question)),
    h("div", { class: "options" }, options),
  ];
}

function byCountry() {
  const options = countries().map(({ regions: [region], presets }, index, all) =>
    option(
      () => (presets.length > 1 ? go(`/which?country=${region}`) : choosePreset(presets[0])),
      countryName(all[index]),
      presets.map((preset) => t(`preset.${preset}`)).join(" · "),
      region === "US" ? icon("globe") : h("span", { class: "flag", "data-region": region }),
    ),
  );
  const asking = tile("/which?answers", "bubble", t("which.ask"), t("which.ask_about"));
  const editing = tile("/house-rules", "edit", t("house.title"), t("house.about"));
  // Where the browser suggests no country, the questions are the likelier way.
  return step(
    t("which.title"),
    homeCountry() ? [...options, asking, editing] : [asking, ...options, editing],
  );
}

/** @param {Country} country */
function byPreset(country) {
  const options = country.presets.map((preset) =>
    option(() => choosePreset(preset), t(`preset.${preset}`), t(`preset_about.${preset}`)),
  );
  return step(t("which.preset"), options, countryName(country));
}

/** @param {import("#api").RuleBook} book @param {string} preset @param {{name: string, values: string[]}} question */
function byFirstQuestion(book, preset, { name, values }) {
  const options = values.map((value) =>
    option(
      () => adopt(withAnswer(book, { preset, switches: {} }, name, value)),
      t(`which.${name}.${value}`),
      settingText(name, value),
    ),
  );
  return step(t(`which.question.${name}`), options, t(`preset.${preset}`));
}

/** The first question that `given` does not answer. @param {import("#api").RuleBook} book @param {string[]} given */
function byQuestions(book, given) {
  const all = Object.entries(QUESTIONS);
  const open = all.findIndex(([, answers], index) => !Object.hasOwn(answers, given[index]));
  const number = open < 0 ? all.length - 1 : open;
  const [topic, answers] = all[number];
  /** @param {string[]} names */
  function answered(names) {
    if (names.length < all.length) return go(`/which?answers=${names}`);
    const chosen = names.map((name, index) => all[index][1][name]);
    adopt(nearestRules(book, chosen, homeCountry()?.presets ?? []));
  }
  const options = Object.keys(answers).map((name) =>
    option(() => answered([...given.slice(0, number), name]), t(`which.${topic}.${name}`)),
  );
  return step(t(`which.question.${topic}`), options, t("which.step", { number: number + 1, of: all.length }));
}

function chosen() {
  const rules = lastRules();
  const play = attempt(() => startGame({ ...lastSetup(), mode: "computer" }));
  const text = encodeURIComponent(rulesToText(rules));
  return [
    h("div", null, h("p", { class: "small muted" }, t("which.yours")), h("h1", null, rulesName(rules))),
    h("div", { class: "panel stack" }, changeList(rules), h("p", { class: "small muted" }, t("which.kept"))),
    h("button", { class: "button primary big", onclick: play }, t("home.play")),
    h(
      "div",
      { class: "tiles" },
      tile(`/rules?rules=${text}`, "book", t("house.with_pictures")),
      tile(`/house-rules?rules=${text}`, "edit", t("house.switches")),
    ),
  ];
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, query }) {
  const country = countries().find(({ regions }) => regions[0] === query.get("country"));
  const preset = query.get("preset");
  const question = preset && (await ruleBook()).presets[preset]?.first_question;
  const answers = query.get("answers");
  if (query.has("chosen")) fill(root, chosen());
  else if (preset && question) fill(root, byFirstQuestion(await ruleBook(), preset, question));
  else if (answers !== null) fill(root, byQuestions(await ruleBook(), answers.split(",")));
  else fill(root, country ? byPreset(country) : byCountry());
}
