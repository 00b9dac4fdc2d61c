import { choice, menu } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { h, refill } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { countries, countryName, homeCountry, withAnswer } from "./countries.js";
import { switchEditor } from "./editor.js";
import { houseRules, lastName, ruleBook, rulesName, rulesToText } from "./rules.js";
import { changeList } from "./summary.js";

/** @typedef {import("../../types.js").RulesChoice} RulesChoice */
/** @typedef {import("./rules.js").RuleSet} RuleSet */
/** @typedef {import("./rules.js").RuleBook} RuleBook */

/** @param {RuleSet} set */
const keyOf = ({ name, rules }) => [rulesToText(rules), name].filter(Boolean).join(" ");

/** @param {RuleSet} set @param {string} [group] */
const entry = (set, group) => ({ set, group, value: keyOf(set), label: rulesName(set.rules, set.name) });

/** The saved rules, then the presets: the browser's own country's, those of no country, and the other countries'. @param {RuleBook} book */
function entries(book) {
  /** @param {string[]} presets @param {string} group */
  const listed = (presets, group) =>
    presets.map((preset) => entry({ name: "", rules: { preset, switches: {} } }, group));
  const [first, ...rest] = countries().map((country) => listed(country.presets, countryName(country)));
  const placed = countries().flatMap(({ presets }) => presets);
  const anywhere = listed(
    Object.keys(book.presets).filter((preset) => !placed.includes(preset)),
    t("house.presets"),
  );
  const saved = houseRules.get().map((set) => entry(set, t("house.saved")));
  return [saved, ...(homeCountry() ? [first, anywhere] : [anywhere, first]), ...rest].flat();
}

/** @param {RuleBook} book @param {RuleSet} chosen @param {(set: RuleSet) => unknown} choose */
function rulesMenu(book, chosen, choose) {
  const known = entries(book);
  const options = known.some(({ value }) => value === keyOf(chosen)) ? known : [entry(chosen), ...known];
  return menu({
    label: t("house.rules"),
    value: keyOf(chosen),
    options,
    onchange: (key) => choose(options.find(({ value }) => value === key)?.set ?? chosen),
  });
}

/** @param {RuleBook} book @param {RuleSet} chosen @param {(set: RuleSet) => unknown} choose */
function firstQuestion(book, { name: saved, rules }, choose) {
  const question = !saved && book.presets[rules.preset].first_question;
  if (!question) return null;
  const { name, values } = question;
  return choice({
    label: t(`which.question.${name}`),
    value: String(rules.switches[name] ?? book.presets[rules.preset].switches[name]),
    options: values.map((value) => ({ value, label: t(`which.${name}.${value}`) })),
    onchange: (value) => choose({ name: "", rules: withAnswer(book, rules, name, value) }),
  });
}

/**
 * A list of the presets and saved house rules, with a button that opens the switches.
 * @param {object} spec
 * @param {RulesChoice} spec.value
 * @param {(choice: RulesChoice, set: RuleSet, edited: boolean) => unknown} spec.onchange `edited` unless they were picked from the list.
 * @param {() => number | null | undefined} [spec.target] The present target, where the editor should ask about it too.
 */
export async function rulesPicker({ value, onchange, target }) {
  const book = await ruleBook();
  const element = h("div", { class: "rules-picker" });
  /** @type {RuleSet} */
  let chosen = { name: lastName(value), rules: value };

  /** @param {RuleSet} set */
  function choose(set, edited = false) {
    chosen = set;
    draw();
    onchange(set.rules, set, edited);
  }

  function edit() {
    const editor = switchEditor(book, { rules: chosen.rules, target: target?.() }, (edited) => {
      const same = rulesToText(edited.rules) === rulesToText(chosen.rules);
      choose({ ...edited, name: same ? chosen.name : "" }, true);
    });
    const dialog = openDialog(t("house.title"), editor);
    const done = h("button", { class: "button primary", onclick: () => dialog.close() }, t("app.done"));
    dialog.append(h("div", { class: "dialog-foot stack" }, done));
    dialog.addEventListener("close", () => editButton.focus());
  }

  const editButton = h(
    "button",
    { class: "button", type: "button", onclick: edit },
    icon("edit"),
    t("house.edit"),
  );

  function draw() {
    const question = firstQuestion(book, chosen, (set) => choose(set, true));
    const about = h("div", { class: "small muted" }, changeList(chosen.rules));
    refill(element, rulesMenu(book, chosen, choose), editButton, question, about);
  }

  draw();
  return element;
}
