/** What a socket is to a server's table: the state after each change, in whichever tab. It also moves the computers. */

import { isAbort, report } from "../../kit/notices.js";
import { language, t } from "../../kit/words.js";
import { tableNews } from "../../store/tables.js";
import { ApiError } from "../request.js";
import { askEngine, computerTurn } from "./engine.js";

const RETRY_MS = 5000;

/** Python's own words are for the console, where it has put them. @param {unknown} error */
function asComputersFault(error) {
  throw error instanceof ApiError || isAbort(error) ? error : new Error(t("game.computer_failed"));
}

/** @param {import("../request.js").Listener} listener @returns {() => void} Stops watching. */
export function watch({ id, token, onmessage, onstatus }) {
  const life = new AbortController();
  const { signal } = life;
  const news = tableNews();
  let behind = false;
  let running = false;
  let retry = 0;

  /** Answers whether the seat is still there. */
  async function show() {
    const request = { method: "GET", path: `/api/tables/${id}`, token, lang: language() };
    const { status, text } = await askEngine(request, signal);
    const answer = JSON.parse(text);
    if (status === 401 || status === 404) return false;
    if (status !== 200) throw new ApiError(answer.code, answer.message, status);
    onstatus("live");
    onmessage(answer);
    return true;
  }

  async function catchUp() {
    behind = true;
    if (running) return;
    running = true;
    clearTimeout(retry);
    try {
      while (behind) {
        behind = false;
        if (!(await show())) return onstatus("gone");
        if (await computerTurn(id, signal).catch(asComputersFault)) behind = true;
      }
    } catch (error) {
      report(error);
      if (!signal.aborted) retry = setTimeout(catchUp, RETRY_MS);
    } finally {
      running = false;
    }
  }

  news.onmessage = ({ data }) => data === id && catchUp();
  // A tab that was frozen has missed the news.
  document.addEventListener("visibilitychange", () => document.hidden || catchUp(), { signal });
  catchUp();
  return () => {
    life.abort();
    news.close();
    clearTimeout(retry);
  };
}
