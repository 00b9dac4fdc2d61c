import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { rulesPicker } from "../rules/picker.js";
import { rulesName } from "../rules/rules.js";

/** @typedef {import("./course.js").RulesChoice} RulesChoice */

/**
 * One line that names the rules in force, and opens to change them.
 * @param {RulesChoice} value
 * @param {(rules: RulesChoice) => unknown} onchange
 */
export async function rulesBar(value, onchange) {
  const summary = h("summary", null, t("learn.rules", { rules: rulesName(value) }));
  const picker = await rulesPicker({
    value,
    onchange: (rules) => {
      summary.textContent = t("learn.rules", { rules: rulesName(rules) });
      onchange(rules);
    },
  });
  return h("details", { class: "rules-bar no-print" }, summary, picker);
}
