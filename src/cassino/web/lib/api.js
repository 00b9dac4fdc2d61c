import { language, t } from "./words.js";

const TIMEOUT_MS = 30_000;

/** A refusal by the server, already in the person's language. `status` is 0 when it could not be reached. */
export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} status */
  constructor(code, message, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/**
 * Calls the server, and answers with its JSON or its text. Both bodies are typed by the path.
 * @template {string} Path
 * @template {import("#api").BodyFor<Path> | undefined} [Body=undefined]
 * @param {Path} path
 * @param {{body?: Body, token?: string, signal?: AbortSignal, method?: string}} [request]
 * @returns {Promise<import("#api").AnswerTo<Path, Body>>}
 */
export async function api(path, { body, token, signal, method } = {}) {
  const headers = new Headers({ "Accept-Language": language() });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  signal?.throwIfAborted();
  const limit = new AbortController();
  const giveUp = () => limit.abort();
  const timer = setTimeout(giveUp, TIMEOUT_MS);
  signal?.addEventListener("abort", giveUp);
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method: method ?? (body === undefined ? "GET" : "POST"),
      headers,
      body: JSON.stringify(body),
      signal: limit.signal,
    });
    answer = await (response.headers.get("Content-Type")?.includes("json")
      ? response.json()
      : response.text());
  } catch {
    signal?.throwIfAborted();
    throw new ApiError("offline", t("app.offline"), 0);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
  if (response.ok) return answer;
  throw new ApiError(answer?.code ?? "offline", answer?.message ?? t("app.offline"), response.status);
}
