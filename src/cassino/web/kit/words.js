/** The catalogue of the person's language. */

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
let current = "en";
let plurals = new Intl.PluralRules(current);

export function language() {
  return current;
}

/** @param {string} code @param {typeof catalogue} entries */
export function useWords(code, entries) {
  catalogue = entries;
  current = code;
  plurals = new Intl.PluralRules(code);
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
    typeof entry === "string" ? entry : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return text
    .split(/\{(\w+)\}/)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      const value = values[part] ?? `{${part}}`;
      return Array.isArray(value) ? list(value.map(String)) : String(value);
    })
    .reduce(joined);
}

const SPACED_CHINESE = /^[\u3001-\u9fff\uff01-\uff5e] [\u3001-\u9fff\uff01-\uff5e]$/;

/**
 * A space sets a card or a number off from Chinese words, but goes where it would part two of those.
 * @param {string} left
 * @param {string} right
 */
function joined(left, right) {
  if (SPACED_CHINESE.test(left.slice(-2) + right.slice(0, 1))) return left.slice(0, -1) + right;
  return left + (SPACED_CHINESE.test(left.slice(-1) + right.slice(0, 2)) ? right.slice(1) : right);
}
