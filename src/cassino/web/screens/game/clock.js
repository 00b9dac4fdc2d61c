/** The move clock. The server keeps it, and this only counts down to its deadline. */

import { h } from "../../kit/dom.js";
import { announce, toast } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { api } from "../../transport/api.js";

const TICK_MS = 250;
const WARNING_SECONDS = 10;

/** @param {import("./session.js").Session} session @param {AbortSignal} signal */
export function createClock(session, signal) {
  const element = h("span", {
    class: "move-clock",
    role: "timer",
    "aria-label": t("clock.label"),
    hidden: true,
  });
  /** Seconds that the server's time is ahead of this device's. */
  let ahead = 0;
  let warnedOf = 0;
  let timedOut = session.state.timed_out.length;

  function tick() {
    const { deadline, turn, seat, timed_out, history } = session.state;
    if (timed_out.slice(timedOut).some((index) => history[index].seat === seat)) toast(t("clock.ran_out"));
    timedOut = timed_out.length;
    element.hidden = deadline === null;
    if (deadline === null) return;
    const left = Math.max(0, Math.ceil(deadline - ahead - Date.now() / 1000));
    element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const urgent = turn === seat && left <= WARNING_SECONDS;
    element.toggleAttribute("data-urgent", urgent);
    if (urgent && warnedOf !== deadline) announce(t("clock.warning", { count: left }));
    if (urgent) warnedOf = deadline;
  }

  if (session.state.clock) {
    const timer = setInterval(tick, TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    api("/api/time", { signal }).then(
      ({ now }) => (ahead = now - Date.now() / 1000),
      () => {},
    );
  }
  return element;
}
