/** Hearing of each change at a table, from a server or from this device. */

import { openSocket } from "./http/socket.js";
import { onDevice } from "./transport.js";

/** @param {import("./request.js").Listener} listener @returns {() => void} Closes it for good. */
export function connect(listener) {
  if (!onDevice) return openSocket(listener);
  const life = new AbortController();
  onDevice.then((device) => device.listen(listener, life.signal));
  return () => life.abort();
}
