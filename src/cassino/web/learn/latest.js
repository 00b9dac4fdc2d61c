import { api } from "../lib/api.js";

/**
 * An `api` whose every call abandons the one before, so that a slow answer never replaces a newer one.
 * @param {AbortSignal} signal
 */
export function latestOnly(signal) {
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());
  return (/** @type {string} */ path, /** @type {unknown} */ body) => {
    current.abort();
    current = new AbortController();
    return api(path, { body, signal: signal.aborted ? signal : current.signal });
  };
}
