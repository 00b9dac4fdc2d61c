/** The lessons under the person's rules, and which of them are done. */

import { stored } from "../../store/storage.js";
import { api } from "../../transport/api.js";
import { lastRules, rulesFromText, rulesToText } from "../rules/rules.js";

/** @typedef {import("../../types.js").RulesChoice} RulesChoice */
/** @typedef {import("#api").LessonEntry} LessonSummary */

const progress = stored("lessons", 1, { done: /** @type {string[]} */ ([]) });

export function lessonsDone() {
  const { done } = progress.get();
  return new Set(Array.isArray(done) ? done : []);
}

/** @param {string} id */
export function markDone(id) {
  progress.set({ done: [...lessonsDone().add(id)] });
}

/** The rules that the address names, or else those last played. @param {URLSearchParams} query */
export async function rulesInForce(query) {
  const text = query.get("rules");
  return text ? await rulesFromText(text) : lastRules();
}

/** @param {string} path @param {RulesChoice} rules @param {Record<string, string>} [more] */
export function under(path, rules, more = {}) {
  return `${path}?${new URLSearchParams({ rules: rulesToText(rules), ...more })}`;
}

/** @param {RulesChoice} rules @param {AbortSignal} signal @returns {Promise<LessonSummary[]>} */
export async function course(rules, signal) {
  return (await api("/api/learn/lessons", { body: rules, signal })).lessons;
}
