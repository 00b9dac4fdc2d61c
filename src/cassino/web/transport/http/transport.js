/** Tables that the server which sent this page keeps. */

import { openSocket } from "./socket.js";

export { overHttp as send } from "./send.js";

/** @param {import("../request.js").Listener} listener @param {AbortSignal} signal */
export function listen(listener, signal) {
  if (!signal.aborted) signal.addEventListener("abort", openSocket(listener));
}
