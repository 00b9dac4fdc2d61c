/** Choices of rules: their names, their links, and those that the person has saved. */

import { api } from "../lib/api.js";
import { stored } from "../lib/storage.js";
import { t } from "../lib/words.js";

/** @typedef {import("../lib/types.js").RulesChoice} RulesChoice */
/**
 * @typedef {object} RuleBook
 * @property {Record<string, {switches: RulesChoice["switches"], target: number}>} presets
 * @property {Record<string, (string | boolean)[]>} switches
 */

const last = stored("rules", 1, /** @type {RulesChoice} */ ({ preset: "strict", switches: {} }));

/** The person's own rule sets. */
export const houseRules = stored("house-rules", 1, /** @type {{name: string, rules: RulesChoice}[]} */ ([]));

/** @type {RuleBook | undefined} */
let book;

/** @returns {Promise<RuleBook>} */
export async function ruleBook() {
  book ??= /** @type {RuleBook} */ (await api("/api/rules"));
  return book;
}

/** @returns {RulesChoice} */
export function lastRules() {
  const { preset = "strict", switches = {} } = last.get();
  return { preset, switches };
}

export const rememberRules = last.set;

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

/** The name under which the rules are saved, else their preset's. @param {RulesChoice} choice */
export function rulesName(choice) {
  const own = houseRules.get().find(({ rules }) => rulesToText(rules) === rulesToText(choice));
  const preset = t(`preset.${choice.preset}`);
  const count = Object.keys(choice.switches).length;
  return own?.name ?? (count ? t("house.changed", { preset, count }) : preset);
}
