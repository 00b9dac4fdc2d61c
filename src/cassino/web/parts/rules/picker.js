import { menu } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { h, refill } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { switchEditor } from "./editor.js";
import { houseRules, lastName, ruleBook, rulesName, rulesToText } from "./rules.js";
import { changeList } from "./summary.js";

/** @typedef {import("../../types.js").RulesChoice} RulesChoice */
/** @typedef {import("./rules.js").RuleSet} RuleSet */

/**
 * A list of the presets and saved house rules, with a button that opens the switches.
 * @param {object} spec
 * @param {RulesChoice} spec.value
 * @param {(choice: RulesChoice, set: RuleSet) => unknown} spec.onchange
 * @param {() => number | null | undefined} [spec.target] The present target, where the editor should ask about it too.
 */
export async function rulesPicker({ value, onchange, target }) {
  const book = await ruleBook();
  const element = h("div", { class: "rules-picker" });
  /** @type {RuleSet} */
  let chosen = { name: lastName(value), rules: value };

  /** @param {RuleSet} set */
  function choose(set) {
    chosen = set;
    draw();
    onchange(set.rules, set);
  }

  function edit() {
    const editor = switchEditor(book, { rules: chosen.rules, target: target?.() }, (edited) =>
      choose({ ...edited, name: rulesToText(edited.rules) === rulesToText(chosen.rules) ? chosen.name : "" }),
    );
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
    const keyOf = (/** @type {RuleSet} */ { name, rules }) =>
      [rulesToText(rules), name].filter(Boolean).join(" ");
    /** @param {RuleSet[]} sets @param {string} [group] */
    const entries = (sets, group) =>
      sets.map((set) => ({ set, group, value: keyOf(set), label: rulesName(set.rules, set.name) }));
    const presets = Object.keys(book.presets).map((preset) => ({
      name: "",
      rules: { preset, switches: {} },
    }));
    const listed = [...entries(houseRules.get(), t("house.saved")), ...entries(presets, t("house.presets"))];
    const options = listed.some((it) => it.value === keyOf(chosen))
      ? listed
      : [...entries([chosen]), ...listed];
    const list = menu({
      label: t("house.rules"),
      value: keyOf(chosen),
      options,
      onchange: (key) => choose(options.find((it) => it.value === key)?.set ?? chosen),
    });
    refill(element, list, editButton, h("div", { class: "small muted" }, changeList(chosen.rules)));
  }

  draw();
  return element;
}
