/** The page's end of the service worker: whether the site is kept, and whether a newer one waits. */

import { isInsideApp } from "../../kit/surroundings.js";
import { language } from "../../kit/words.js";

const RETRY_MS = 10_000;
const UPDATE_CHECK_MS = 3_600_000;

/** Sends `change` whenever `offline` does. */
export const offlineEvents = new EventTarget();
/** @type {{state: "saving" | "ready" | "never" | "in_app", update: ServiceWorker | null}} */
export const offline = { state: "saving", update: null };

/** @param {Partial<typeof offline>} changes */
function change(changes) {
  Object.assign(offline, changes);
  document.documentElement.dataset.offline = offline.state;
  offlineEvents.dispatchEvent(new Event("change"));
}

/** @param {ServiceWorker} worker @param {`keep ${string}` | "take over"} order @returns {Promise<boolean>} */
function ask(worker, order) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(order, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** Merely reading it throws where site data is blocked. */
function workers() {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {
    return undefined;
  }
}

/** Whether this page came from the device's own copy. */
export const isKept = () => Boolean(workers()?.controller);

/** @param {ServiceWorkerRegistration} registration */
function followUpdates(registration) {
  const note = () => change({ update: registration.active && registration.waiting });
  const follow = () => registration.installing?.addEventListener("statechange", note);
  registration.onupdatefound = follow;
  follow();
  note();
  // An installed app may stay open for weeks, and the browser itself looks only when a page opens.
  let checked = Date.now();
  document.onvisibilitychange = () => {
    if (document.hidden || Date.now() - checked < UPDATE_CHECK_MS) return;
    checked = Date.now();
    registration.update().catch(() => {});
  };
}

/** Has the site kept in the person's language, and goes on trying for as long as the page is open. */
export async function keepSite() {
  const container = workers();
  if (!container) return change({ state: isInsideApp() ? "in_app" : "never" });
  const lang = language();
  change({ state: "saving" });
  let timer = 0;
  const again = () => {
    clearTimeout(timer);
    if (offline.state === "saving") keepSite();
  };
  try {
    const registration = (await container.getRegistration("./")) ?? null;
    const own = registration?.active && registration.scope === new URL("./", location.href).href;
    const current = own ? registration : await container.register("service-worker.js");
    if (!current) throw new DOMException("Service workers are blocked.", "SecurityError");
    followUpdates(current);
    if (current.active && (await ask(current.active, `keep ${lang}`)))
      return lang === language() ? change({ state: "ready" }) : undefined;
  } catch (error) {
    if (error instanceof DOMException && error.name === "SecurityError") return change({ state: "never" });
  }
  timer = setTimeout(again, RETRY_MS);
  container.oncontrollerchange = self.ononline = again;
}

// A language that the person turns to is kept as well.
new MutationObserver(([{ oldValue }]) => {
  const isBegun = document.documentElement.dataset.offline;
  if (!isBegun || !workers() || oldValue === document.documentElement.lang) return;
  keepSite();
}).observe(document.documentElement, { attributeFilter: ["lang"], attributeOldValue: true });

/** Reloads into the new edition. Answers false if other tabs are open, which that would interrupt. */
export async function applyUpdate() {
  const { update } = offline;
  update?.addEventListener("statechange", () => update.state === "activated" && location.reload());
  return update ? ask(update, "take over") : true;
}
