/** The rules as questions: those that families differ on, then the rest in groups. */

import { field, menu, numberInput } from "../../kit/controls.js";
import { h, refill } from "../../kit/dom.js";
import { messageOf } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { api } from "../../transport/api.js";
import { LONGEST_GAME } from "./rules.js";
import { settingText } from "./summary.js";

/** @typedef {Omit<import("./rules.js").RuleSet, "name">} Edited */

/** A switch with more settings than this gets a drop-down list. */
const MOST_SENTENCES = 6;

/**
 * @param {import("./rules.js").RuleBook} book
 * @param {Edited} value The target is asked about unless it is undefined.
 * @param {(edited: Edited) => unknown} onchange
 */
export function switchEditor(book, { rules: { preset, switches }, target }, onchange) {
  const questions = h("div");
  const refusal = h("p", { class: "note bad", role: "alert" });
  const { switches: base, target: usualTarget } = book.presets[preset];
  const current = { ...base, ...switches };
  /** The sections that are unfolded. @type {Set<string>} */
  const open = new Set();
  /** The switches that do nothing under the present rules. @type {string[]} */
  let idle = book.presets[preset].idle;
  let checks = 0;

  const differs = (/** @type {string} */ name) => current[name] !== base[name];
  const rules = () => ({
    preset,
    switches: Object.fromEntries(Object.entries(current).filter(([name]) => differs(name))),
  });
  const tell = () => onchange({ rules: rules(), target });

  async function check() {
    const number = ++checks;
    try {
      const answer = await api("/api/rules", { body: { ...rules(), target } });
      if (number !== checks) return;
      refusal.textContent = target === undefined ? null : answer.endless;
      if (String(answer.idle) === String(idle)) return;
      idle = answer.idle;
      draw();
    } catch (error) {
      if (number === checks) refusal.textContent = messageOf(error);
    }
  }

  /** @param {string} name @param {string | boolean} setting */
  function change(name, setting) {
    current[name] = setting;
    // Where a switch needs another to be set so, the one that was not just chosen gives way.
    for (const [needy, [other, needed]] of Object.entries(book.requires)) {
      const [neutral] = book.switches[needy];
      if (current[needy] === neutral || current[other] === needed) continue;
      Object.assign(current, name === needy ? { [other]: needed } : { [needy]: neutral });
    }
    draw();
    tell();
    check();
  }

  /** @param {string} key @param {import("../../kit/dom.js").Child[]} heading @param {import("../../kit/dom.js").Child} content */
  function section(key, heading, content) {
    const onclick = () => open.delete(key) || open.add(key);
    return h(
      "details",
      { open: open.has(key) },
      h("summary", { "data-key": key, onclick }, ...heading),
      content,
    );
  }

  /** @param {string[]} names */
  const badge = (names) => names.some(differs) && h("span", { class: "badge good" }, t("house.differs"));

  /** @param {string} name @param {string} title */
  function question(name, title) {
    const settings = book.switches[name];
    /** @param {string | boolean} setting */
    const answer = (setting) => {
      const radio = {
        type: "radio",
        name,
        checked: setting === current[name],
        "data-key": `${name}=${setting}`,
      };
      const input = h("input", { ...radio, onchange: () => change(name, setting) });
      return h("label", null, input, settingText(name, setting));
    };
    const answers =
      settings.length > MOST_SENTENCES
        ? menu({
            label: title,
            value: String(current[name]),
            options: settings.map(String).map((value) => ({ value, label: settingText(name, value) })),
            onchange: (setting) => change(name, setting),
          })
        : h("div", { role: "radiogroup", "aria-label": title }, settings.map(answer));
    return section(
      name,
      [title, " ", badge([name]), h("small", null, settingText(name, current[name]))],
      answers,
    );
  }

  function targetQuestion() {
    const points = numberInput(target ?? usualTarget, LONGEST_GAME, (number) => {
      target = number === usualTarget ? null : number;
      tell();
      check();
    });
    points.dataset.key = "target";
    return h("div", { class: "target-question" }, field(t("question.target"), points));
  }

  function draw() {
    const shown = (/** @type {string[]} */ names) => names.filter((name) => !idle.includes(name));
    const groups = Object.entries(book.groups).map(([group, all]) => {
      const names = shown(all);
      const inner = names.map((name) => question(name, t(`switch.${name}`)));
      const heading = [t(`switch_group.${group}`), " ", badge(names)];
      return (
        names.length > 0 && section(`group ${group}`, heading, h("div", { class: "switch-group" }, inner))
      );
    });
    refill(
      questions,
      shown(book.questions).map((name) => question(name, t(`question.${name}`))),
      target !== undefined && targetQuestion(),
      h("h3", null, t("house.more")),
      groups,
    );
  }

  draw();
  if (Object.keys(switches).length > 0) check();
  return h("div", { class: "switches" }, questions, refusal);
}
