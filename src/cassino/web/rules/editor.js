/** Every switch, with a sentence for each of its settings. */

import { h, refill } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @typedef {import("../lib/types.js").RulesChoice} RulesChoice */

/** @param {import("./rules.js").RuleBook} book @param {RulesChoice} value @param {(choice: RulesChoice) => unknown} onchange */
export function switchEditor(book, value, onchange) {
  const element = h("div", { class: "switches" });
  const { preset } = value;
  const base = book.presets[preset].switches;
  const current = { ...base, ...value.switches };
  let open = "";

  /** @param {string} name @param {string | boolean} setting */
  function change(name, setting) {
    current[name] = setting;
    // High cards need courts with values, so the other switch gives way.
    if (current.courts === "pair_only" && current.high_cards !== "none") {
      Object.assign(current, name === "courts" ? { high_cards: "none" } : { courts: "valued" });
    }
    open = name;
    draw();
    onchange({
      preset,
      switches: Object.fromEntries(Object.entries(current).filter(([key, it]) => base[key] !== it)),
    });
  }

  /** @param {string} name */
  function section(name) {
    const sentence = (/** @type {string | boolean} */ setting) => t(`setting.${name}.${setting}`);
    const options = book.switches[name].map((setting) => {
      const radio = {
        type: "radio",
        name,
        checked: setting === current[name],
        "data-key": `${name}=${setting}`,
      };
      return h(
        "label",
        null,
        h("input", { ...radio, onchange: () => change(name, setting) }),
        sentence(setting),
      );
    });
    const changed = current[name] !== base[name] && h("span", { class: "badge good" }, t("house.differs"));
    return h(
      "details",
      { name: "switch", open: name === open },
      h("summary", null, t(`switch.${name}`), " ", changed, h("small", null, sentence(current[name]))),
      h("div", { role: "radiogroup", "aria-label": t(`switch.${name}`) }, options),
    );
  }

  const draw = () => refill(element, Object.keys(book.switches).map(section));
  draw();
  return element;
}
