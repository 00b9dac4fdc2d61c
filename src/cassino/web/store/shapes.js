/** Tests of what a stored or imported value must be, for the pages that read it. */

/** @typedef {(value: any) => unknown} Test */

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @param {unknown} value */
export const isText = (value) => typeof value === "string";
/** @param {Test} test @returns {Test} */
export const orNull = (test) => (value) => value === null || test(value);
/** @param {Test} test @returns {Test} */
export const listOf = (test) => (value) => Array.isArray(value) && value.every((item) => test(item));
/** @param {Test} test @returns {Test} */
export const entriesOf = (test) => (value) => isObject(value) && listOf(test)(Object.values(value));
/** @type {Test} */
export const isRulesChoice = (rules) => isText(rules?.preset) && isObject(rules.switches);

/** @param {unknown} a @param {unknown} b */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * A value with the blank's field for each that is missing, fails its test or, having none, is of another kind.
 * @template {object} T
 * @param {Record<string, any>} value
 * @param {T} blank
 * @param {Record<string, Test>} tests
 * @returns {T}
 */
export function conforming(value, blank, tests) {
  const whole = { ...value };
  for (const [name, empty] of Object.entries(blank)) {
    const field = value[name];
    const isOfItsKind = empty === null ? field !== undefined : field?.constructor === empty.constructor;
    if (!(name in tests ? tests[name](field) : isOfItsKind)) whole[name] = empty;
  }
  return /** @type {T} */ (whole);
}
