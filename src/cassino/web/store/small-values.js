/** What an imported small value must be, and how it joins the browser's. Any other is taken where that has none. */

import { entriesOf, isObject, isRulesChoice, isSame, isText, listOf } from "./shapes.js";

/** @typedef {(own: any, other: any) => unknown} Merge */

/** @param {Merge} choose For an entry that both have. @returns {Merge} */
const byKey = (choose) => (own, other) => {
  const shared = Object.keys(own).map((key) => [key, key in other ? choose(own[key], other[key]) : own[key]]);
  return { ...other, ...Object.fromEntries(shared) };
};

/** @type {Merge} */
const keepOwn = (own) => own;

/** Other rules under a name in use get a number. @param {{name: string}[]} own @param {{name: string}[]} other */
function houseRules(own, other) {
  const sets = [...own];
  for (const set of other) {
    for (let number = 1; ; number++) {
      const named = { ...set, name: number > 1 ? `${set.name} (${number})` : set.name };
      const namesake = sets.find(({ name }) => name === named.name);
      if (!namesake) sets.push(named);
      if (!namesake || isSame(namesake, named)) break;
    }
  }
  return sets;
}

/**
 * By storage key. `known` gives a sound value without any rules that this version cannot play.
 * @type {Record<string, {isSound: (value: any) => unknown, merge: Merge, known?: (value: any, isKnown: (rules: any) => boolean) => unknown}>}
 */
export const SMALL_VALUES = {
  "cassino.house-rules.v1": {
    isSound: listOf((set) => isText(set?.name) && isRulesChoice(set.rules)),
    merge: houseRules,
    known: (sets, isKnown) => sets.filter((/** @type {any} */ set) => isKnown(set.rules)),
  },
  "cassino.rules.v1": {
    isSound: isRulesChoice,
    merge: keepOwn,
    known: (rules, isKnown) => (isKnown(rules) ? rules : undefined),
  },
  "cassino.lessons.v1": {
    isSound: (value) => Array.isArray(value?.done),
    merge: (own, other) => ({ done: [...new Set([...own.done, ...other.done])] }),
  },
  "cassino.puzzles.v1": {
    isSound: entriesOf(isText),
    merge: byKey((own, other) => (own === "tried" && other !== "solved" ? other : own)),
  },
  "cassino.faults.v1": { isSound: entriesOf(Array.isArray), merge: byKey(keepOwn) },
  "cassino.settings.v1": { isSound: isObject, merge: byKey(keepOwn) },
};
