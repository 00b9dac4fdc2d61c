/** The catalogue of the person's language. `i18n/phrases.py` reads the same format. */

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
let current = "en";
let plurals = new Intl.PluralRules(current);
/** @type {RegExp | null} */
let needlessSpace = null;

export function language() {
  return current;
}

/** @param {string} code @param {typeof catalogue} entries */
export function useWords(code, entries) {
  catalogue = entries;
  current = code;
  plurals = new Intl.PluralRules(code);
  const unspaced = entries["language.unspaced"];
  needlessSpace = unspaced ? new RegExp(`^${unspaced} ${unspaced}$`) : null;
  document.documentElement.lang = t("language.tag");
}

/** "a, b and c". @param {string[]} items */
export function list(items) {
  if (items.length < 2) return items.join("");
  return t("list.and", { first: items.slice(0, -1).join(t("list.separator")), last: items.at(-1) });
}

/**
 * The words at `key`, with `{name}` and `{name:form}` filled in from `values`.
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 * @returns {string}
 */
export function t(key, values = {}) {
  const entry = catalogue[key] ?? key;
  return (typeof entry === "string" ? entry : variant(entry, values))
    .split(/\{(\w+(?::\w+)?)\}/)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      const [name, form] = part.split(":");
      return textOf(values[name] ?? `{${name}}`, form);
    })
    .reduce(joined);
}

/** A `form` with a capital begins a sentence. @param {unknown} value @param {string} [form] @returns {string} */
function textOf(value, form = "") {
  if (/^[A-Z]/.test(form)) return textOf(value, form.toLowerCase()).replace(/^./, (it) => it.toUpperCase());
  if (Array.isArray(value)) return list(value.map((item) => textOf(item, form)));
  const text = String(value);
  const rule = rules(`language.form.${form}`).find(([pattern]) => text.match(pattern));
  return rule ? text.replace(new RegExp(rule[0]), rule[1]) : text;
}

/** The first of an entry's variants that fits the values that it goes by. @param {Record<string, string>} entry @param {Record<string, unknown>} values */
function variant(entry, values) {
  const traits = (entry.by ?? "count").split(" ").map((name) => ["other", ...traitsOf(values[name])]);
  const fits = (/** @type {string} */ it) => it.split(" ").every((trait, at) => traits[at].includes(trait));
  return entry[Object.keys(entry).find(fits) ?? "other"];
}

/** What a sentence can agree with: a plural category, and the traits that the language finds. @param {unknown} value */
function traitsOf(value) {
  if (typeof value === "number") return [plurals.select(value)];
  const texts = [value].flat().map((item) => textOf(item));
  const found = rules("language.traits").filter(([, pattern]) => texts.some((text) => text.match(pattern)));
  return [
    plurals.select(texts.length),
    ...found.map(([trait]) => (texts.length > 1 ? `with_${trait}` : trait)),
  ];
}

/** @param {string} key */
const rules = (key) => Object.entries(catalogue[key] ?? {});

/**
 * A space sets a value off from the words, but goes where it would part two letters that take none.
 * @param {string} left
 * @param {string} right
 */
function joined(left, right) {
  if (needlessSpace?.test(left.slice(-2) + right.slice(0, 1))) return left.slice(0, -1) + right;
  return left + (needlessSpace?.test(left.slice(-1) + right.slice(0, 2)) ? right.slice(1) : right);
}

/** Such as "1:05". @param {number} seconds A whole number. */
export const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
