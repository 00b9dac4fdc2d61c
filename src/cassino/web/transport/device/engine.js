/** The page's end of the engine's thread: starting it, and queueing jobs for it. */

import { t } from "../../kit/words.js";
import { ApiError } from "../request.js";
import { root, site } from "./site.js";

/** @typedef {import("./python.js").Progress | {stage: "ready" | "unsupported" | "failed", share?: number}} Progress */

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

async function launch() {
  const needed = ["WebAssembly", "Worker", "DecompressionStream", "BroadcastChannel"];
  let worker;
  try {
    if (!needed.every((name) => Object(self)[name])) throw new Error("CompileError");
    tell({ stage: "loading", share: 0 });
    worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    await exchange(worker, { engine: site.engine, root });
  } catch (error) {
    worker?.terminate();
    started = undefined;
    const stage = /CompileError|SyntaxError/.test(String(error)) ? "unsupported" : "failed";
    console.warn(error);
    tell({ stage });
    throw new ApiError("no_engine", t(`device.${stage}`), 409);
  }
  tell({ stage: "ready" });
  return worker;
}

/** Starts the engine, unless it runs already. One that has failed is started anew. */
export function startEngine() {
  started ??= Promise.resolve().then(launch);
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
export const askEngine = (request, signal) => perform({ request }, signal);

/** Makes one move for a computer, and answers whether one was due. @param {string} id @param {AbortSignal} signal @returns {Promise<boolean>} */
export const computerTurn = (id, signal) => perform({ computer: id }, signal);
