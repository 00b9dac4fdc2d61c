/** Every collection's entries: on disk, and those that this tab has read or is about to write. */

import { database } from "./database.js";
import { isSame } from "./shapes.js";

/**
 * @typedef {object} Row
 * @property {string} name Its collection's.
 * @property {string} key
 * @property {unknown} value
 * @property {string} about The key up to any "/", which is often a table's id.
 * @property {number} [rank] Rows of rank 0 are read at the start, and so are the lowest few of the others.
 *
 * @typedef {(value: any) => unknown} Change Gives an entry's new value, or undefined for none.
 */

const LATEST_AT_START = 40;
const FAR_FUTURE = 1e16;

const transact = database("cassino-collections", "entries", ["name", "key"], ["about", "rank"]);
const news = new BroadcastChannel("cassino.collections");
/** @type {Map<string, Shelf>} */
const shelves = new Map();

/** One collection, in this tab. */
class Shelf {
  events = new EventTarget();
  /** As last seen on disk. @type {Map<string, Row>} */
  rows = new Map();
  /** Changes that are not yet on disk. @type {Map<string, Change[]>} */
  unsaved = new Map();
  /** The rows with those changes made. @type {Map<string, any>} */
  shown = new Map();
  isWhole = false;
  /** A stored value as pages may use it, if they can. @type {Change} */
  usable = (value) => value;
  /** @type {(value: any) => boolean | number} */
  atStart = () => false;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @param {unknown} stored @param {Change[]} changes */
  changed(stored, changes = []) {
    return changes.reduce((value, change) => this.usable(change(value)), this.usable(stored));
  }

  /** @param {Iterable<string>} keys */
  show(keys) {
    let isNews = false;
    for (const key of keys) {
      const value = this.changed(this.rows.get(key)?.value, this.unsaved.get(key));
      if (isSame(value, this.shown.get(key))) continue;
      isNews = true;
      if (value === undefined) this.shown.delete(key);
      else this.shown.set(key, value);
    }
    if (isNews) this.events.dispatchEvent(new Event("change"));
  }

  /** @param {string} key @param {unknown} value @returns {Row} */
  row(key, value) {
    const wanted = this.atStart(value);
    const rank = wanted === false ? undefined : wanted === true ? 0 : FAR_FUTURE - wanted;
    return { name: this.name, key, value, about: key.split("/")[0], rank };
  }
}

/** @param {string} name */
export function shelfOf(name) {
  const shelf = shelves.get(name) ?? new Shelf(name);
  shelves.set(name, shelf);
  return shelf;
}

/** @param {Row[]} rows As they are on disk. A row with no value is not there. */
function adopt(rows) {
  /** @type {Map<Shelf, string[]>} */
  const touched = new Map();
  for (const row of rows) {
    const shelf = shelfOf(row.name);
    if (row.value === undefined) shelf.rows.delete(row.key);
    else shelf.rows.set(row.key, row);
    if (!touched.get(shelf)?.push(row.key)) touched.set(shelf, [row.key]);
  }
  for (const [shelf, keys] of touched) shelf.show(keys);
}

/** @param {(store: IDBObjectStore) => IDBRequest<Row[]>[]} ask */
const read = (ask) =>
  transact("readonly", (store) => {
    const requests = ask(store);
    return () => adopt(requests.flatMap(({ result }) => result));
  });

/** @param {string} name */
const allOf = (name) => IDBKeyRange.bound([name], [name, []]);

export const readFirst = () =>
  read((store) => [
    store.index("rank").getAll(0),
    store.index("rank").getAll(IDBKeyRange.lowerBound(0, true), LATEST_AT_START),
  ]);

/** @param {string} id */
export const readAbout = (id) => read((store) => [store.index("about").getAll(id)]);

/** @param {Shelf} shelf */
export async function readWhole(shelf) {
  if (!shelf.isWhole) await read((store) => [store.getAll(allOf(shelf.name))]);
  shelf.isWhole = true;
}

/** Another tab tells which rows it has written. */
news.onmessage = (/** @type {MessageEvent<[string, string][]>} */ { data: places }) => {
  transact("readonly", (store) => {
    const requests = places.map((place) => store.get(place));
    return () => adopt(places.map(([name, key], index) => requests[index].result ?? { name, key }));
  }).catch(() => {});
};

/** Makes every unsaved change to what is then on disk, so that no tab writes over another. */
async function write() {
  const batch = [...shelves.values()].flatMap((shelf) =>
    [...shelf.unsaved].map(([key, changes]) => ({ shelf, key, changes: [...changes] })),
  );
  if (batch.length === 0) return;
  /** @type {Row[]} */
  const rows = [];
  /** @type {[string, string][]} */
  const written = [];
  await transact("readwrite", (store) => {
    for (const [index, { shelf, key, changes }] of batch.entries()) {
      const request = store.get([shelf.name, key]);
      request.onsuccess = () => {
        const value = shelf.changed(request.result?.value, changes);
        const row = value === undefined ? undefined : shelf.row(key, value);
        rows[index] = row ?? { name: shelf.name, key, value, about: "" };
        if (isSame(row, request.result)) return;
        written.push([shelf.name, key]);
        if (row) store.put(row);
        else store.delete([shelf.name, key]);
      };
    }
    return () => {};
  });
  for (const { shelf, key, changes } of batch) {
    const later = shelf.unsaved.get(key)?.filter((change) => !changes.includes(change)) ?? [];
    if (later.length > 0) shelf.unsaved.set(key, later);
    else shelf.unsaved.delete(key);
  }
  adopt(rows);
  if (written.length > 0) news.postMessage(written);
}

/** @type {Promise<unknown>} */
let writing = Promise.resolve();
/** @type {Promise<void> | undefined} */
let next;

/** Ends when all changes so far are on disk. Those that fail stay shown, and are tried again with the next. */
export function flush() {
  next ??= writing.then(() => {
    next = undefined;
    return write();
  });
  writing = next.catch(() => {});
  return next;
}
