import { api } from "../../transport/api.js";

/**
 * An `api` whose every call abandons the one before, so that a slow answer never replaces a newer one.
 * @param {AbortSignal} signal
 */
export function latestOnly(signal) {
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());
  /** @template {string} Path @param {Path} path @param {import("#api").BodyFor<Path>} body */
  return (path, body) => {
    current.abort();
    current = new AbortController();
    return api(path, { body, signal: signal.aborted ? signal : current.signal });
  };
}
