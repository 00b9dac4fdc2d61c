/** The rules and the length of a club's games, as fields of a form. */

import { field, numberInput } from "../../kit/controls.js";
import { set } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { rulesPicker } from "../../parts/rules/picker.js";
import { LONGEST_GAME, ruleBook } from "../../parts/rules/rules.js";

/** `chosen` is a request's body. A typed target outlasts a change of rules. @param {import("../../types.js").RulesChoice} rules @param {number | null} [target] */
export async function rulesFields(rules, target = null) {
  const { presets } = await ruleBook();
  const chosen = { ...rules, target: target ?? presets[rules.preset].target };
  let isTyped = false;
  const input = numberInput(chosen.target, LONGEST_GAME, (value) => {
    isTyped = true;
    chosen.target = value;
  });
  const picker = await rulesPicker({
    value: rules,
    onchange(choice, ruleSet) {
      Object.assign(chosen, choice);
      if (isTyped) return;
      chosen.target = ruleSet.target ?? presets[choice.preset].target;
      set(input, { value: chosen.target });
    },
  });
  return { chosen, picker, target: field(t("club.target"), input) };
}
