/** The page's end of the engine's thread: starting it, and queueing jobs for it. */

import { t } from "../../kit/words.js";
import { ApiError } from "../request.js";
import { reloadIfOutdated } from "./edition.js";
import { knownState, noteState } from "./last-state.js";
import { root, site } from "./site.js";
import { dropSnapshot } from "./snapshot.js";

/** @typedef {import("./download.js").Progress | {stage: "ready" | "unsupported" | "too_old" | "failed", share?: number}} Progress */

/** Sends `progress` whenever `engineProgress()` changes. */
export const engineEvents = new EventTarget();
/** @type {Progress} */
let progress = { stage: "loading", share: 0 };
export const engineProgress = () => progress;

/** @type {Promise<Worker> | undefined} */
let started;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {Progress} detail */
function tell(detail) {
  progress = detail;
  if (detail.stage === "paused") reloadIfOutdated();
  engineEvents.dispatchEvent(new Event("progress"));
}

/** @param {Worker} worker @param {object} message @returns {Promise<any>} */
function exchange(worker, message) {
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = ({ data }) => {
      if (data.progress) tell(data.progress);
      else if ("result" in data) resolve(data.result);
      else
        reject(data.fault ? new ApiError("storage_unavailable", t(data.fault), 409) : new Error(data.cause));
    };
    worker.postMessage(message);
  });
}

/** @param {"unsupported" | "too_old" | "failed"} stage */
function refusal(stage) {
  started = undefined;
  tell({ stage });
  return new ApiError("no_engine", t(`device.${stage}`), 409);
}

/** @returns {Promise<Worker>} */
async function launch(again = true) {
  if (!self.WebAssembly) throw refusal("unsupported");
  if (!self.DecompressionStream) throw refusal("too_old");
  tell({ stage: "loading", share: 0 });
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  try {
    await exchange(worker, { engine: site.engine, root });
  } catch (error) {
    worker.terminate();
    console.warn(error);
    await reloadIfOutdated();
    if ((await dropSnapshot(root)) && again) return launch(false);
    throw refusal(/CompileError|SyntaxError/.test(String(error)) ? "too_old" : "failed");
  }
  tell({ stage: "ready" });
  return worker;
}

/** Starts the engine, unless it runs already. One that has failed is started anew. */
export function startEngine() {
  started ??= Promise.resolve().then(() => launch());
  return started;
}

/** A job that is called off before its turn costs nothing. @param {import("./worker.js").Job} job @param {AbortSignal} [signal] */
async function perform(job, signal) {
  const done = queue.then(async () => {
    const worker = await startEngine();
    signal?.throwIfAborted();
    return exchange(worker, job).catch((error) => {
      if (error instanceof ApiError) throw error;
      // Python has crashed, as it does when memory runs out. All that was shown is stored.
      console.error(error);
      worker.terminate();
      dropSnapshot(root);
      started = undefined;
      throw new ApiError("no_engine", t("device.failed"), 409);
    });
  });
  queue = done.catch(() => {});
  const result = await done;
  signal?.throwIfAborted();
  return result;
}

/** @type {import("../request.js").Send} */
export async function askEngine(request, signal) {
  const known = progress.stage !== "ready" && (await knownState(request));
  if (known) return known;
  const reply = await perform({ request }, signal);
  noteState(request, reply);
  return reply;
}

/** Makes one move for a computer, and answers whether one was due. @param {string} id @param {AbortSignal} [signal] @returns {Promise<boolean>} */
export const computerTurn = (id, signal) => perform({ computer: id }, signal);

/** Asks `cassino.device.relay.jobs`. @param {string} relay @param {object} given @param {AbortSignal} [signal] @returns {Promise<any>} */
export const relayJob = (relay, given, signal) => perform({ relay, ...given }, signal);
