/** The tables of this device, in IndexedDB. Their documents are opaque text here, as they are in a server's database. */

/**
 * @typedef {object} KeptTable
 * @property {string} id
 * @property {{version: number, updated: number}} row A `TableRow`.
 * @property {object[]} hands `HandRow`s, in order.
 * @property {number[]} trail When each change was stored, by which two copies of a game tell if one follows the other.
 */

const TABLES = "tables";

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** Carries the id of each table that has changed, to every tab. */
export const tableNews = () => new BroadcastChannel("cassino.tables");

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("cassino", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLES, { keyPath: "id" });
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onclose = database.onversionchange = () => {
        database.close();
        opened = undefined;
      };
      resolve(database);
    };
  });
}

/**
 * Runs one transaction. Once that is on disk, answers with what the function that `work` returned gives.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => () => T} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  try {
    opened ??= open();
    const transaction = (await opened).transaction(TABLES, mode, { durability: "strict" });
    const result = work(transaction.objectStore(TABLES));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return result();
  } catch (cause) {
    // Safari drops the connection of a page that has been in the background, so the next try makes another.
    opened = undefined;
    throw new StorageFault(cause);
  }
}

export class StorageFault extends Error {
  /** @param {unknown} cause */
  constructor(cause) {
    super(String(cause));
    const full = cause instanceof DOMException && cause.name === "QuotaExceededError";
    /** The catalogue's key for it. */
    this.words = full ? "device.storage_full" : "device.storage_blocked";
  }
}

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

/** @param {string[]} ids */
function tell(ids) {
  const news = tableNews();
  for (const id of ids) news.postMessage(id);
  news.close();
}
