import { language, t } from "../kit/words.js";
import { ApiError } from "./request.js";
import { send } from "./transport.js";

/**
 * Calls the API, wherever it runs, and answers with its JSON or its text. Both bodies are typed by the path.
 * @template {string} Path
 * @template {import("#api").BodyFor<Path> | undefined} [Body=undefined]
 * @param {Path} path
 * @param {{body?: Body, token?: string, signal?: AbortSignal, method?: string}} [request]
 * @returns {Promise<import("#api").AnswerTo<Path, Body>>}
 */
export async function api(path, { body, token, signal, method } = {}) {
  signal?.throwIfAborted();
  method ??= body === undefined ? "GET" : "POST";
  let reply;
  let answer;
  try {
    reply = await send({ method, path, body: JSON.stringify(body), token, lang: language() }, signal);
    answer = reply.type.includes("json") ? JSON.parse(reply.text) : reply.text;
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof ApiError ? error : new ApiError("offline", t("app.offline"), 0);
  }
  if (reply.status < 300) return answer;
  throw new ApiError(answer?.code ?? "offline", answer?.message ?? t("app.offline"), reply.status);
}
