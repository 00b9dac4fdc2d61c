/** How a value from a file joins the one that this browser has. Nothing of the browser's own is ever lost. */

/** @typedef {import("./games.js").SavedGame} SavedGame */
/** @typedef {import("./tables.js").KeptTable} KeptTable */
/** @typedef {(own: any, other: any) => unknown} Merge */

/** @param {unknown} a @param {unknown} b */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Merge} choose For an entry that both have. @returns {Merge} */
const byKey = (choose) => (own, other) => {
  const shared = Object.keys(own).map((key) => [key, key in other ? choose(own[key], other[key]) : own[key]]);
  return { ...other, ...Object.fromEntries(shared) };
};

/** @param {(item: any) => string} keyOf @param {Merge} choose @returns {Merge} */
const listBy = (keyOf, choose) => (own, other) => {
  /** @type {Map<string, unknown>} */
  const items = new Map(own.map((/** @type {unknown} */ item) => [keyOf(item), item]));
  for (const item of other)
    items.set(keyOf(item), items.has(keyOf(item)) ? choose(items.get(keyOf(item)), item) : item);
  return [...items.values()];
};

/** @type {Merge} */
const keepOwn = (own) => own;

/** Of the same try at a daily deal, or the same hand, one may know more. @type {Merge} */
const fuller = (own, other) => (own.id === other.id ? { ...other, ...own } : own);

/** @param {SavedGame} own @param {SavedGame} other */
function game(own, other) {
  const { record, recorded } = (other.recorded ?? 0) > (own.recorded ?? 0) ? other : own;
  const later = other.updated > own.updated ? other : own;
  const seats = own.gone
    ? { token: other.token, tokens: other.tokens }
    : { token: own.token, tokens: own.tokens };
  const aids = (own.hinted || other.hinted) && { hinted: true };
  return { ...own, ...later, ...seats, ...aids, record, recorded };
}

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

/** By storage key. Any other value is taken only where the browser has none. @type {Record<string, Merge>} */
export const MERGES = {
  "cassino.games.v1": (own, other) =>
    /** @type {SavedGame[]} */ (listBy(({ id }) => id, game)(own, other)).sort(
      (a, b) => b.updated - a.updated,
    ),
  "cassino.house-rules.v1": houseRules,
  "cassino.pledges.v1": listBy(({ id, hand }) => `${id}/${hand}`, keepOwn),
  "cassino.lessons.v1": (own, other) => ({ done: [...new Set([...own.done, ...other.done])] }),
  "cassino.puzzles.v1": byKey((own, other) => (own === "tried" && other !== "solved" ? other : own)),
  "cassino.faults.v1": byKey(keepOwn),
  "cassino.settings.v1": byKey(keepOwn),
  "cassino.rated.v1": byKey((own, other) => (other.at > own.at ? other : own)),
  "cassino.hands.v1": byKey(fuller),
  "cassino.daily.v1": byKey(fuller),
};

/** Whether one copy of a game is the other, perhaps played further. @param {KeptTable} later @param {KeptTable} earlier */
export const follows = (later, earlier) => earlier.trail.every((time, index) => later.trail[index] === time);

/** A game that went two ways is kept as two. The id is the same at each import. @param {KeptTable} table */
export function asAnother(table) {
  const id = `${table.id.slice(0, 12)}${Math.round(table.row.updated * 1000).toString(36)}`;
  return {
    ...table,
    id,
    row: { ...table.row, id },
    hands: table.hands.map((hand) => ({ ...hand, table_id: id })),
  };
}
