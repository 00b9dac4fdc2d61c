/** Where requests go: to the server that sent this page or, on the static site, to the engine on this device. */

/**
 * @typedef {object} Request
 * @property {string} method
 * @property {string} path Such as "/api/tables".
 * @property {string} [body]
 * @property {string} [token]
 * @property {string} lang
 *
 * @typedef {{status: number, type: string, text: string}} Reply
 * @typedef {(request: Request, signal?: AbortSignal) => Promise<Reply>} Send Rejects if nothing answers.
 */

const TIMEOUT_MS = 30_000;

/** The transport of the static site, whose builder adds this element. */
export const onDevice = document.getElementById("site") ? import("../device/transport.js") : null;

/** @type {Send} */
export async function overHttp({ method, path, body, token, lang }, signal) {
  const headers = new Headers({ "Accept-Language": lang });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const limit = new AbortController();
  const giveUp = () => limit.abort();
  const timer = setTimeout(giveUp, TIMEOUT_MS);
  signal?.addEventListener("abort", giveUp);
  try {
    const response = await fetch(`.${path}`, { method, headers, body, signal: limit.signal });
    const type = response.headers.get("Content-Type") ?? "";
    return { status: response.status, type, text: await response.text() };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

/** @type {Send} */
export async function send(request, signal) {
  return (onDevice ? (await onDevice).send : overHttp)(request, signal);
}
