/** The static site's own transport. The engine answers everything, except that answers which never change are files. */

import { dropTable } from "../../store/tables.js";
import { jsonReply } from "../request.js";
import { askEngine, startEngine } from "./engine.js";
import { lastStates } from "./last-state.js";
import { isKept, keepSite } from "./offline.js";
import { site } from "./site.js";
import { showProgress } from "./status.js";
import { watch } from "./watch.js";

export { reloadIfOutdated } from "./edition.js";
export { siteNotes } from "./status.js";

const PRUNE_MS = 20_000;

// From the device's own copy the engine starts at once. From the network it would hold up the first page.
if (isKept()) startEngine().catch(() => {});

/** For when the page has its words. The service worker comes last, and finds the engine's files kept. */
export function begin() {
  showProgress();
  if (isKept()) keepSite();
  else startEngine().then(keepSite, () => {});
  // What a failure leaves is pruned at the next start.
  setTimeout(() => import("./pruning.js").then((it) => it.pruneTables()).catch(() => {}), PRUNE_MS);
}

/** @param {string} id */
export function forget(id) {
  lastStates.remove(id);
  return dropTable(id).catch(() => {});
}

/** @type {import("../request.js").Send} */
export async function send(request, signal) {
  const { method, path } = request;
  if (method !== "GET" || !site.answers.includes(path)) return askEngine(request, signal);
  const response = await fetch(new URL(`../..${path}.json`, import.meta.url), { signal });
  return jsonReply(response.status, await response.text());
}

/** @param {import("../request.js").Listener} listener @param {AbortSignal} signal */
export function listen(listener, signal) {
  if (!signal.aborted) signal.addEventListener("abort", watch(listener));
}
