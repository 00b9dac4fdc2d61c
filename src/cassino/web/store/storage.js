/**
 * Small values, such as settings, in local storage. Whatever grows is a `collection`.
 * Where storage is blocked or full the person is told, and the value lasts until a reload.
 */

import { toast } from "../kit/notices.js";
import { t } from "../kit/words.js";
import { StorageFault } from "./database.js";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * A value kept under `cassino.<name>.v<version>`. A new version has a new key, so it never damages an older one.
 * @template T
 * @param {string} name
 * @param {number} version
 * @param {T} initial Returned when nothing, or something of another kind, is stored.
 */
export function stored(name, version, initial) {
  const key = `cassino.${name}.v${version}`;
  /** @param {unknown} value */
  const kind = (value) => Object.prototype.toString.call(value);

  /** @returns {T} */
  function get() {
    try {
      const value = JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "");
      if (initial === null || kind(value) === kind(initial)) return value;
    } catch {
      // Absent, blocked or damaged.
    }
    return structuredClone(initial);
  }

  /** Answers whether the value will outlast the page. @param {T} value */
  function set(value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(key, text);
      unsaved.delete(key);
      return true;
    } catch (cause) {
      if (!unsaved.has(key)) toast(t(new StorageFault(cause).words));
      unsaved.set(key, text);
      return false;
    }
  }

  function remove() {
    unsaved.delete(key);
    if (savedKeys().includes(key)) localStorage.removeItem(key);
  }

  return { key, get, set, remove, update: (/** @type {(value: T) => T} */ change) => set(change(get())) };
}

export function savedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return []; // Blocked.
  }
}

/** The names that start with `prefix`, of the values kept at a version. @param {string} prefix @param {number} version */
export function storedNames(prefix, version) {
  const [head, tail] = ["cassino.", `.v${version}`];
  return [...new Set([...savedKeys(), ...unsaved.keys()])]
    .filter((key) => key.startsWith(head + prefix) && key.endsWith(tail))
    .map((key) => key.slice(head.length, -tail.length));
}

/** What earlier releases kept here, and is now in collections. */
export const MOVED = ["games", "rated", "hands", "daily", "pledges"].map((name) => `cassino.${name}.v1`);

/** Every small value, by its key. A damaged one reads as absent, as it does everywhere. @returns {Record<string, any>} */
export function storedValues() {
  const entries = savedKeys().flatMap((key) => {
    try {
      return isOurs(key) ? [[key, JSON.parse(localStorage[key])]] : [];
    } catch {
      return [];
    }
  });
  return Object.fromEntries(entries);
}

/** @param {string} key */
export const isOurs = (key) => /^cassino\.[\w.-]+\.v\d+$/.test(key);
