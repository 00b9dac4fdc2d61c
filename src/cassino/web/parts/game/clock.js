/** The move clock. The server keeps it, and this only counts down to its deadline. */

import { h } from "../../kit/dom.js";
import { announce, toast } from "../../kit/notices.js";
import { clockText, t } from "../../kit/words.js";
import { api } from "../../transport/api.js";

const TICK_MS = 250;
const WARNING_SECONDS = 10;

/** @param {() => import("#api").State} latest @param {AbortSignal} signal */
export function createClock(latest, signal) {
  const element = h("span", {
    class: "move-clock",
    role: "timer",
    "aria-label": t("clock.label"),
    hidden: true,
  });
  /** Seconds that the server's time is ahead of this device's. */
  let ahead = 0;
  let warnedOf = 0;
  let timedOut = latest().timed_out.length;

  function tick() {
    const { deadline, clock, turn, seats, timed_out, history } = latest();
    if (timed_out.slice(timedOut).some((index) => seats[history[index].seat].local))
      toast(t("clock.ran_out"));
    timedOut = timed_out.length;
    element.hidden = deadline === null;
    if (deadline === null || clock === null || turn === null) return;
    // The clock stands at its full time while the computers' moves are acted out.
    const left = Math.max(0, Math.min(clock, Math.ceil(deadline - ahead - Date.now() / 1000)));
    element.textContent = clockText(left);
    const urgent = seats[turn].local && left <= WARNING_SECONDS;
    element.toggleAttribute("data-urgent", urgent);
    if (urgent && warnedOf !== deadline) announce(t("clock.warning", { count: left }));
    if (urgent) warnedOf = deadline;
  }

  if (latest().clock) {
    const timer = setInterval(tick, TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    api("/api/time", { signal }).then(
      ({ now }) => (ahead = now - Date.now() / 1000),
      () => {},
    );
  }
  return element;
}
