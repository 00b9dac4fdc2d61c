/** Choices of rules: their names, their links, and those that the person has saved. */

import { t } from "../../kit/words.js";
import { isRulesChoice } from "../../store/shapes.js";
import { stored } from "../../store/storage.js";
import { api } from "../../transport/api.js";

/** @typedef {import("../../types.js").RulesChoice} RulesChoice */
/** @typedef {import("#api").RuleBook} RuleBook */
/** @typedef {{name: string, rules: RulesChoice, target?: number | null}} RuleSet No target means the preset's own. */

export const LONGEST_GAME = 999;

const last = stored("rules", 1, /** @type {Partial<RulesChoice> & {name?: string}} */ ({}));

/** The person's own rule sets. */
export const houseRules = stored("house-rules", 1, /** @type {RuleSet[]} */ ([]));

/** @type {RuleBook | undefined} */
let book;

/** @returns {Promise<RuleBook>} */
export async function ruleBook() {
  book ??= await api("/api/rules");
  return book;
}

/** @returns {RulesChoice} */
export function lastRules() {
  const { preset = "strict", switches = {} } = last.get();
  // An earlier release imported whatever a file held.
  return isRulesChoice({ preset, switches }) && presetName(preset) !== preset
    ? { preset, switches }
    : { preset: "strict", switches: {} };
}

/** One that this version does not know is shown as it is written. @param {string} preset */
const presetName = (preset) => t(`preset.${preset}`).replace(/^preset\./, "");

/** The name that the last rules go by, if these are they. @param {RulesChoice} choice */
export function lastName(choice = lastRules()) {
  return rulesToText(choice) === rulesToText(lastRules()) ? String(last.get().name ?? "") : "";
}

/** @param {RulesChoice} choice @param {string} [name] */
export function rememberRules(choice, name = "") {
  last.set({ ...choice, name });
}

/** Such as "strict,extend=anyone". @param {RulesChoice} choice */
export function rulesToText({ preset, switches }) {
  const settings = Object.entries(switches).map(([name, value]) => `${name}=${value}`);
  return [preset, ...settings.sort()].join(",");
}

/** Reads `rulesToText`, and has the server check it. @param {string} text @returns {Promise<RulesChoice>} */
export async function rulesFromText(text) {
  const [preset, ...settings] = text.split(",").map((part) => part.trim().toLowerCase());
  const switches = settings.filter(Boolean).map((setting) => {
    const [name, value = ""] = setting.split("=");
    return [name, value === "true" || (value !== "false" && value)];
  });
  const checked = await api("/api/rules", { body: { preset, switches: Object.fromEntries(switches) } });
  return { preset: checked.preset, switches: checked.changes };
}

/** The name that the person gave them, else their preset's. @param {RulesChoice} choice @param {string} [name] */
export function rulesName(choice, name = lastName(choice)) {
  const preset = presetName(choice.preset);
  const count = Object.keys(choice.switches).length;
  return name || (count ? t("house.changed", { preset, count }) : preset);
}
