/** Requests to the server that sent this page. */

const TIMEOUT_MS = 30_000;

/** @type {import("../request.js").Send} */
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
