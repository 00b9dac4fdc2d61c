/**
 * Whatever grows: entries by key, in IndexedDB. Reading is from memory and at once. That has the entries which
 * are wanted `atStart`, those whose key begins with the `id` in the page's address, and any that were loaded.
 * A change shows at once, in every tab, and its promise ends when it is on disk. Nothing is ever dropped unasked.
 */

import { report } from "../kit/notices.js";
import { t } from "../kit/words.js";
import { StorageFault } from "./database.js";
import { flush, readAbout, readWhole, shelfOf } from "./shelves.js";

/**
 * @template T
 * @typedef {object} Declaration
 * @property {(value: any) => unknown} isSound Any other value reads as absent, and is refused in an import.
 * @property {(value: any) => T} [tidy] Mends a sound value.
 * @property {(own: T, other: T) => T} [merge] For a key that an imported file has too. Otherwise the own stays.
 * @property {(value: T) => boolean | number} [atStart] A time stands for: if it is among the latest few.
 * @property {false} [exported] Unless this is said, list the collection in `exported.js`.
 */

/**
 * @template T
 * @typedef {object} Collection
 * @property {string} name
 * @property {Declaration<T>} declared
 * @property {EventTarget} events Sends `change`.
 * @property {(key: string) => T | undefined} get
 * @property {() => T[]} values
 * @property {() => [string, T][]} entries
 * @property {() => Promise<void>} load Brings every entry into memory.
 * @property {(key: string, value: T) => Promise<void>} set
 * @property {(key: string) => Promise<void>} remove
 * @property {(key: string, change: (value: T | undefined) => Partial<T> | undefined) => Promise<void>} update
 *   The entry need not be loaded. `change` is called again on what is stored, so it must do nothing else.
 * @property {(entries: [string, T][]) => Promise<void>} mergeIn
 */

/** @param {unknown} error */
export const inWords = (error) => (error instanceof StorageFault ? new Error(t(error.words)) : error);

/** @type {WeakMap<Promise<void>, Promise<void>>} */
const told = new WeakMap();

/** Ends when all changes so far are on disk. The person is told of a failure, even if nobody waits. */
export function saved() {
  const flushing = flush();
  const known = told.get(flushing);
  if (known) return known;
  const saving = flushing.catch((error) => Promise.reject(inWords(error)));
  saving.catch(report);
  told.set(flushing, saving);
  return saving;
}

/** Brings into memory, from every collection, the entries whose key is `id` or begins "<id>/". @param {string} id */
export const loadAbout = (id) => readAbout(id).catch(() => {}); // Where storage is blocked, memory has all there is.

/**
 * @template T
 * @param {string} name
 * @param {Declaration<T>} declared
 * @returns {Collection<T>}
 */
export function collection(name, declared) {
  const { isSound, tidy = (value) => value, merge = (own) => own, atStart = () => false } = declared;
  const shelf = shelfOf(name);
  shelf.usable = (value) => (value !== undefined && isSound(value) ? tidy(value) : undefined);
  shelf.atStart = atStart;
  shelf.show([...shelf.rows.keys()]);

  /** @param {[string, import("./shelves.js").Change][]} changes */
  function change(changes) {
    for (const [key, each] of changes) shelf.unsaved.set(key, [...(shelf.unsaved.get(key) ?? []), each]);
    shelf.show(changes.map(([key]) => key));
    return saved();
  }

  return {
    name,
    declared,
    events: shelf.events,
    get: (key) => shelf.shown.get(key),
    values: () => [...shelf.shown.values()],
    entries: () => [...shelf.shown],
    load: () => readWhole(shelf).catch(() => {}),
    set: (key, value) => change([[key, () => value]]),
    remove: (key) => change([[key, () => undefined]]),
    update: (key, each) => change([[key, (value) => each(value)]]),
    mergeIn: (entries) =>
      change(
        entries.map(([key, other]) => [key, (own) => (own === undefined ? other : merge(own, tidy(other)))]),
      ),
  };
}
