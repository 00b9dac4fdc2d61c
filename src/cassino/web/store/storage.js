/** Versioned values in the browser's storage. Where storage is blocked or full, they last until a reload. */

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
    } catch {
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

function savedKeys() {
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
