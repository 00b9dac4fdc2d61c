/** Short messages, for the eye and for screen readers. */

import { all, h } from "./dom.js";

const TOAST_MS = 6000;
const SPOKEN_LINES = 8;

/** Says something to a screen reader, after whatever it is saying now. @param {string} text */
export function announce(text) {
  const region = text ? document.getElementById("announcer") : null;
  region?.append(h("p", null, text));
  if (region && region.children.length > SPOKEN_LINES) region.firstElementChild?.remove();
}

/** Empties the screen reader's log, which the next person to hold the device could read. */
export function forgetAnnounced() {
  document.getElementById("announcer")?.replaceChildren();
}

/** @param {string} text */
export function toast(text) {
  const element = h("p", { class: "toast", role: "alert" }, text);
  document.querySelector(".toast")?.remove();
  putOnTop(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/**
 * An open dialog covers everything outside it, and takes its contents along when it closes.
 * A page that has nothing to spare for covering marks a place for notices with `data-notices`.
 * @param {HTMLElement} element
 */
function putOnTop(element) {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const place = all(document, "main [data-notices]").find((it) => it.offsetWidth > 0);
  (dialog ?? place ?? document.body).append(element);
  dialog?.addEventListener("close", () => dialog.contains(element) && putOnTop(element));
}

/** Whether an error only means that the person has left the page. @param {unknown} error */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function report(error) {
  if (!isAbort(error)) toast(messageOf(error));
}

/**
 * A click handler that shows its button busy and ignores further clicks until `action` ends, and reports its failure.
 * @param {() => Promise<unknown>} action
 */
export function attempt(action) {
  let running = false;
  return async (/** @type {Event | undefined} */ event = undefined) => {
    if (running) return;
    running = true;
    const pressed = event instanceof SubmitEvent ? event.submitter : event?.currentTarget;
    const button = pressed instanceof HTMLButtonElement ? pressed : null;
    button?.setAttribute("aria-busy", "true");
    await action().catch(report);
    button?.removeAttribute("aria-busy");
    running = false;
  };
}
