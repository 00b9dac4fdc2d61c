/** Hearing of each change at a table, from a server or from this device. */

import { onDevice } from "../lib/transport.js";
import { openSocket } from "./socket.js";

/** @typedef {"live" | "lost" | "gone" | "replaced"} Status */
/**
 * @typedef {object} Listener
 * @property {string} id
 * @property {string} token
 * @property {(message: any) => void} onmessage
 * @property {(status: Status) => void} onstatus
 */

/** @param {Listener} listener @returns {() => void} Closes it for good. */
export function connect(listener) {
  if (!onDevice) return openSocket(listener);
  const life = new AbortController();
  onDevice.then((device) => device.listen(listener, life.signal));
  return () => life.abort();
}
