import { isAbort, messageOf } from "../../kit/notices.js";

const ASK_MS = 2000;

/** Asks again and again until the page is left, and shows in `trouble` why the last try failed. @param {() => Promise<unknown>} ask @param {HTMLElement} trouble @param {AbortSignal} signal */
export function keepAsking(ask, trouble, signal) {
  async function again() {
    if (signal.aborted) return;
    const failure = await ask().then(
      () => "",
      (error) => (isAbort(error) ? "" : messageOf(error)),
    );
    trouble.hidden = !failure;
    if (trouble.textContent !== failure) trouble.textContent = failure;
    setTimeout(again, ASK_MS);
  }
  setTimeout(again, ASK_MS);
}
