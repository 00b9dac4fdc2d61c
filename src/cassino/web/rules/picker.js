import { menu } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { switchEditor } from "./editor.js";
import { houseRules, ruleBook, rulesName, rulesToText } from "./rules.js";
import { changeList } from "./summary.js";

/** @typedef {import("../lib/types.js").RulesChoice} RulesChoice */

/**
 * A list of the presets and saved house rules, with a button that opens the switches.
 * @param {{value: RulesChoice, onchange: (choice: RulesChoice) => unknown}} spec
 */
export async function rulesPicker({ value, onchange }) {
  const book = await ruleBook();
  const element = h("div", { class: "rules-picker" });

  /** @param {RulesChoice} choice */
  function choose(choice) {
    value = choice;
    draw();
    onchange(choice);
  }

  function edit() {
    const dialog = openDialog(t("house.title"), switchEditor(book, value, choose));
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
    const presets = Object.keys(book.presets).map((preset) => ({ preset, switches: {} }));
    const all = [...presets, ...houseRules.get().map(({ rules }) => rules), value];
    const choices = new Map(all.map((choice) => [rulesToText(choice), choice]));
    const list = menu({
      label: t("house.rules"),
      value: rulesToText(value),
      options: [...choices].map(([text, choice]) => ({ value: text, label: rulesName(choice) })),
      onchange: (text) => choose(choices.get(text) ?? value),
    });
    refill(element, list, editButton, h("div", { class: "small muted" }, changeList(value)));
  }

  draw();
  return element;
}
