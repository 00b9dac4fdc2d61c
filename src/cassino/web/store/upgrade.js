/** Reads what earlier releases kept in local storage, whether it is still there or in a file that they exported. */

import { EXPORTED } from "./exported.js";
import { isObject, isRulesChoice, isSame } from "./shapes.js";
import { flush } from "./shelves.js";
import { MOVED, storedValues } from "./storage.js";

/** @typedef {Record<string, [string, any][]>} Collections Each one's entries, by its name. */

const [RULES, HOUSE_RULES] = ["cassino.rules.v1", "cassino.house-rules.v1"];

/** @param {unknown} value @returns {any[]} */
const itemsOf = (value) => (Array.isArray(value) ? value : []);
/** @param {unknown} value */
const entriesIn = (value) => (isObject(value) ? Object.entries(value) : []);

/** The first release stored no name with a choice of rules, but showed that of the saved set that it matched. @param {unknown} sets @param {any} rules */
function nameAmong(sets, rules) {
  /** @param {import("../types.js").RulesChoice} choice */
  const terms = ({ preset, switches }) => [preset, Object.entries(switches).sort()];
  const matches = (/** @type {any} */ set) =>
    isRulesChoice(set?.rules) && isSame(terms(set.rules), terms(rules));
  return (isRulesChoice(rules) && itemsOf(sets).find(matches)?.name) || "";
}

/** @param {Record<string, any>} old @returns {{stored: Record<string, any>, collections: Collections}} */
export function upgraded(old) {
  const [games, rated, hands, daily, pledges] = MOVED.map((key) => old[key]);
  const stored = Object.fromEntries(Object.entries(old).filter(([key]) => !MOVED.includes(key)));
  /** @param {any} rules @param {unknown} name */
  function named(rules, name) {
    // The second release wrote an empty name on each of the first's games.
    const isNamed = name || (name === "" && isSame(rules?.switches, {}));
    return isNamed ? name : nameAmong(old[HOUSE_RULES], rules);
  }
  if (isObject(old[RULES]))
    stored[RULES] = { ...old[RULES], name: old[RULES].name ?? named(old[RULES], null) };
  const collections = {
    games: itemsOf(games).map((game) => {
      const { record, recorded, rulesName, ...rest } = game ?? {};
      return [rest.id, { ...rest, rulesName: named(rest.rules, rulesName), recorded: record ? recorded : 0 }];
    }),
    records: itemsOf(games).flatMap((game) =>
      game?.record ? [[game.id, { text: game.record, hands: game.recorded ?? 0 }]] : [],
    ),
    rated: entriesIn(rated),
    hands: entriesIn(hands),
    daily: entriesIn(daily),
    pledges: itemsOf(pledges).map((pledge) => [`${pledge?.id}/${pledge?.hand}`, pledge]),
  };
  return { stored, collections: /** @type {any} */ (collections) };
}

/** The old values go only when the new are on disk. Until then this is done at each start. */
export async function upgradeBrowser() {
  const { stored, collections } = upgraded(storedValues());
  for (const { name, declared, mergeIn } of EXPORTED) {
    const entries = collections[name] ?? [];
    mergeIn(entries.filter(([key, value]) => typeof key === "string" && declared.isSound(value)));
  }
  try {
    await flush();
    for (const key of MOVED) localStorage.removeItem(key);
    if (stored[RULES]) localStorage.setItem(RULES, JSON.stringify(stored[RULES]));
  } catch {
    // The person has been told.
  }
}
