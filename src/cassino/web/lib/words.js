/** The catalogue of the person's language. */

import { settings } from "./settings.js";

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
let current = "en";

export function language() {
  return current;
}

/** Loads the language chosen in the settings, else the browser's, else English. @param {string[]} available */
export async function loadWords(available) {
  const wishes = [settings().language, ...navigator.languages].flatMap((tag) => [tag, tag.split("-")[0]]);
  const code = wishes.find((wish) => available.includes(wish)) ?? "en";
  const response = await fetch(`/api/catalogue/${code}`);
  if (!response.ok) throw new Error(response.statusText);
  catalogue = await response.json();
  current = code;
  document.documentElement.lang = code === "zh" ? "zh-Hans" : code;
}

/** "a, b and c". @param {string[]} items */
export function list(items) {
  if (items.length < 2) return items.join("");
  return t("list.and", { first: items.slice(0, -1).join(t("list.separator")), last: items.at(-1) });
}

/**
 * The words at `key`, with `{name}` filled in from `values`. `count` chooses a plural.
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 * @returns {string}
 */
export function t(key, values = {}) {
  const entry = catalogue[key] ?? key;
  const text =
    typeof entry === "string"
      ? entry
      : (entry[new Intl.PluralRules(current).select(Number(values.count))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return Array.isArray(value) ? list(value.map(String)) : String(value);
  });
}
