/** What this transport itself does to the screen: it says why a page waits, and keeps a host's phone awake. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { unreadable } from "./guest.js";
import { attend, deskOf, isOutOfReach } from "./office.js";

const QUIET_MS = 3000;

/** @param {string} id */
function reasonFor(id) {
  const desk = deskOf(id);
  if (unreadable.has(id)) return t("relay.stage.unreadable");
  return t(desk && isOutOfReach(desk.post) ? "relay.stage.cut_off" : "relay.stage.waiting");
}

/**
 * Listens to a table's relays until `wait` ends or the page is left. A page with a table of its own tells why.
 * @template T
 * @param {string} id
 * @param {AbortSignal | undefined} signal
 * @param {(signal: AbortSignal) => Promise<T>} wait
 */
export async function tellingOfTheWait(id, signal, wait) {
  signal?.throwIfAborted();
  const waiting = new AbortController();
  const end = () => waiting.abort();
  signal?.addEventListener("abort", end, { signal: waiting.signal });
  addEventListener("hashchange", end, { signal: waiting.signal });
  const note = h("p", { class: "note", role: "status" });
  const timer = setInterval(() => {
    if (document.querySelector(".table, .room")) return;
    if (!note.isConnected) document.querySelector("main")?.append(note);
    if (note.textContent !== reasonFor(id)) note.textContent = reasonFor(id);
  }, QUIET_MS);
  try {
    const [found] = await Promise.all([wait(waiting.signal), attend(id, waiting.signal)]);
    return found;
  } finally {
    clearInterval(timer);
    note.remove();
    end();
  }
}

/** Answers with a switch. The browser lets go whenever the page is hidden, and may refuse to save power. @param {AbortSignal} signal */
export function screenKeeper(signal) {
  let isWanted = false;
  /** @type {Promise<WakeLockSentinel | undefined>} */
  let held = Promise.resolve(undefined);
  function apply() {
    held = held.then(async (lock) => {
      if (!isWanted || signal.aborted) return void (await lock?.release());
      if (document.hidden || (lock && !lock.released)) return lock;
      return navigator.wakeLock?.request("screen").catch(() => undefined);
    });
  }
  document.addEventListener("visibilitychange", apply, { signal });
  signal.addEventListener("abort", apply);
  return (/** @type {boolean} */ wanted) => {
    if (wanted !== isWanted) queueMicrotask(apply);
    isWanted = wanted;
  };
}
