/** Where requests go: to the server that sent this page or, on the static site, to the engine on this device. */

import { overHttp } from "./http/send.js";

/** The transport of the static site, whose builder adds this element. */
export const onDevice = document.getElementById("site") ? import("./device/transport.js") : null;

/** @type {import("./request.js").Send} */
export async function send(request, signal) {
  return (onDevice ? (await onDevice).send : overHttp)(request, signal);
}
