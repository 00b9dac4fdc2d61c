/** The rules as questions: those that families differ on, then the rest in groups. */

import { field, menu, numberInput } from "../../kit/controls.js";
import { h, refill } from "../../kit/dom.js";
import { messageOf } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { api } from "../../transport/api.js";
import { LONGEST_GAME } from "./rules.js";
import { settingText } from "./summary.js";

/** @typedef {Omit<import("./rules.js").RuleSet, "name">} Edited */
/** @typedef {import("../../kit/dom.js").Child} Child */

/** A switch with more settings than this gets a drop-down list. */
const MOST_SENTENCES = 6;

/**
 * @typedef {object} Editor
 * @property {import("./rules.js").RuleBook} book
 * @property {string} preset
 * @property {Record<string, string | boolean>} settings Of every switch.
 * @property {Edited["target"]} target
 * @property {readonly string[]} idle The switches that do nothing under the present rules.
 * @property {Set<string>} open The sections that are unfolded.
 * @property {number} checks How many have been sent, so that a late answer is known.
 * @property {HTMLElement} questions
 * @property {HTMLElement} refusal
 * @property {(edited: Edited) => unknown} onchange
 */

/** @param {Editor} editor @param {string} name */
const differs = ({ book, preset, settings }, name) => settings[name] !== book.presets[preset].switches[name];

/** @param {Editor} editor */
function rulesOf(editor) {
  const changes = Object.entries(editor.settings).filter(([name]) => differs(editor, name));
  return { preset: editor.preset, switches: Object.fromEntries(changes) };
}

/** @param {Editor} editor */
async function check(editor) {
  const { refusal, target } = editor;
  const number = ++editor.checks;
  try {
    const answer = await api("/api/rules", { body: { ...rulesOf(editor), target } });
    if (number !== editor.checks) return;
    refusal.textContent = target === undefined ? null : answer.endless;
    if (String(answer.idle) === String(editor.idle)) return;
    editor.idle = answer.idle;
    draw(editor);
  } catch (error) {
    if (number === editor.checks) refusal.textContent = messageOf(error);
  }
}

/** @param {Editor} editor */
function changed(editor) {
  editor.onchange({ rules: rulesOf(editor), target: editor.target });
  check(editor);
}

/** @param {Editor} editor @param {string} name @param {string | boolean} setting */
function answer(editor, name, setting) {
  const { book, settings } = editor;
  settings[name] = setting;
  // Where a switch needs another to be set so, the one that was not just chosen gives way.
  for (const [needy, [other, needed]] of Object.entries(book.requires)) {
    const [neutral] = book.switches[needy];
    if (settings[needy] === neutral || settings[other] === needed) continue;
    Object.assign(settings, name === needy ? { [other]: needed } : { [needy]: neutral });
  }
  draw(editor);
  changed(editor);
}

/** @param {Editor} editor @param {string} key @param {Child[]} heading @param {Child} content */
function section({ open }, key, heading, content) {
  const onclick = () => open.delete(key) || open.add(key);
  return h(
    "details",
    { open: open.has(key) },
    h("summary", { "data-key": key, onclick }, ...heading),
    content,
  );
}

/** @param {Editor} editor @param {string[]} names */
function badge(editor, names) {
  return (
    names.some((name) => differs(editor, name)) && h("span", { class: "badge good" }, t("house.differs"))
  );
}

/** @param {Editor} editor @param {string} name @param {string} title */
function answers(editor, name, title) {
  const [settings, current] = [editor.book.switches[name], editor.settings[name]];
  if (settings.length > MOST_SENTENCES) {
    return menu({
      label: title,
      value: String(current),
      options: settings.map(String).map((value) => ({ value, label: settingText(name, value) })),
      onchange: (setting) => answer(editor, name, setting),
    });
  }
  const labels = settings.map((setting) => {
    const radio = { type: "radio", name, checked: setting === current, "data-key": `${name}=${setting}` };
    const input = h("input", { ...radio, onchange: () => answer(editor, name, setting) });
    return h("label", null, input, settingText(name, setting));
  });
  return h("div", { role: "radiogroup", "aria-label": title }, labels);
}

/** @param {Editor} editor @param {string} name @param {string} title */
function question(editor, name, title) {
  const present = h("small", null, settingText(name, editor.settings[name]));
  return section(editor, name, [title, " ", badge(editor, [name]), present], answers(editor, name, title));
}

/** @param {Editor} editor */
function targetQuestion(editor) {
  const usual = editor.book.presets[editor.preset].target;
  const points = numberInput(editor.target ?? usual, LONGEST_GAME, (number) => {
    editor.target = number === usual ? null : number;
    changed(editor);
  });
  points.dataset.key = "target";
  return h("div", { class: "target-question" }, field(t("question.target"), points));
}

/** @param {Editor} editor @param {string} group @param {string[]} names */
function groupSection(editor, group, names) {
  const inner = names.map((name) => question(editor, name, t(`switch.${name}`)));
  const heading = [t(`switch_group.${group}`), " ", badge(editor, names)];
  return section(editor, `group ${group}`, heading, h("div", { class: "switch-group" }, inner));
}

/** @param {Editor} editor */
function draw(editor) {
  const { book, preset, idle } = editor;
  const first = book.presets[preset].first_question?.name;
  const asked = [...(first ? [first] : []), ...book.questions].filter((name) => !idle.includes(name));
  const groups = Object.entries(book.groups).map(([group, all]) => {
    const names = all.filter((name) => !idle.includes(name) && !asked.includes(name));
    return names.length > 0 && groupSection(editor, group, names);
  });
  refill(
    editor.questions,
    asked.map((name) => question(editor, name, t(`question.${name}`))),
    editor.target !== undefined && targetQuestion(editor),
    h("h3", null, t("house.more")),
    groups,
  );
}

/**
 * @param {import("./rules.js").RuleBook} book
 * @param {Edited} value The target is asked about unless it is undefined.
 * @param {(edited: Edited) => unknown} onchange
 */
export function switchEditor(book, { rules: { preset, switches }, target }, onchange) {
  const { switches: base, idle, first_question } = book.presets[preset];
  /** @type {Editor} */
  const editor = {
    book,
    preset,
    settings: { ...base, ...switches },
    target,
    idle,
    open: new Set(first_question ? [first_question.name] : []),
    checks: 0,
    questions: h("div"),
    refusal: h("p", { class: "note bad", role: "alert" }),
    onchange,
  };
  draw(editor);
  if (Object.keys(switches).length > 0) check(editor);
  return h("div", { class: "switches" }, editor.questions, editor.refusal);
}
