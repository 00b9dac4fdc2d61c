/** The tables of this device, in IndexedDB. Their documents are opaque text here, as they are in a server's database. */

import { database } from "./database.js";

/**
 * @typedef {object} KeptTable
 * @property {string} id
 * @property {{version: number, updated: number}} row A `TableRow`.
 * @property {object[]} hands `HandRow`s, in order.
 * @property {boolean} [shared] People on other devices sit at it.
 * @property {number[]} trail When each change was stored, by which two copies of a game tell if one follows the other.
 */

const transact = database("cassino", "tables", "id");

/** Carries the id of each table that has changed, to every tab. */
export const tableNews = () => new BroadcastChannel("cassino.tables");

/** @param {string} id */
export function hasTable(id) {
  return transact("readonly", (store) => {
    const request = store.count(id);
    return () => request.result > 0;
  });
}

/** @param {string[]} ids @returns {Promise<(KeptTable | undefined)[]>} */
export function readTables(ids) {
  return transact("readonly", (store) => {
    const requests = ids.map((id) => store.get(id));
    return () => requests.map(({ result }) => result);
  });
}

/** @returns {Promise<KeptTable[]>} */
export function allTables() {
  return transact("readonly", (store) => {
    const request = store.getAll();
    return () => request.result;
  });
}

/** @returns {Promise<string[]>} */
export function tableIds() {
  return transact("readonly", (store) => {
    const request = store.getAllKeys();
    return () => request.result.map(String);
  });
}

/**
 * Stores all of the tables or, if one is no longer as it was when read, none.
 * @param {{table: KeptTable, before?: KeptTable}[]} changes
 */
export async function swapTables(changes) {
  const swapped = await transact("readwrite", (store) => {
    let unchanged = false;
    const now = changes.map(({ table }) => store.get(table.id));
    now.at(-1)?.addEventListener("success", () => {
      unchanged = changes.every(
        ({ before }, index) => now[index].result?.row.version === before?.row.version,
      );
      if (unchanged) for (const { table } of changes) store.put(table);
    });
    return () => unchanged;
  });
  if (swapped) tell(changes.map(({ table }) => table.id));
  return swapped;
}

/** @param {string} id */
export async function dropTable(id) {
  await transact("readwrite", (store) => {
    store.delete(id);
    return () => {};
  });
  tell([id]);
}

/** A trail in three characters a change. That of a copy which was played further starts with it. @param {KeptTable} table */
export function trailOf({ trail }) {
  return trail.map((time) => (36 ** 3 + (Math.round(time * 1000) % 36 ** 3)).toString(36).slice(1)).join("");
}

/** @param {string[]} ids */
function tell(ids) {
  const news = tableNews();
  for (const id of ids) news.postMessage(id);
  news.close();
}
