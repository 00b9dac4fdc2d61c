/** A seat's socket, which finds out when it has died and opens itself again. */

import { language } from "../../kit/words.js";

const PING_MS = 15_000;
const ANSWER_MS = 8000;
const LONGEST_RETRY_MS = 5000;
/** Close codes after which trying again would be of no use. @type {Record<number, Status>} */
const ENDINGS = { 4401: "gone", 4404: "gone", 4409: "replaced" };

/** @typedef {import("../request.js").Status} Status */

/** @param {import("../request.js").Listener} listener @returns {() => void} Closes it for good. */
export function openSocket({ id, token, onmessage, onstatus }) {
  const life = new AbortController();
  /** @type {WebSocket | null} */
  let socket = null;
  let timer = 0;
  let failures = 0;

  /** @param {() => void} action @param {number} ms */
  function schedule(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function drop() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      // Closing a socket that is still opening is reported as an error, so that waits.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = socket.close.bind(socket, 1000, "");
      else socket.close();
    }
    socket = null;
  }

  function retry() {
    drop();
    onstatus("lost");
    schedule(open, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }

  function probe() {
    if (!socket) open();
    else if (socket.readyState === WebSocket.OPEN) {
      socket.send(JSON.stringify({ type: "ping" }));
      schedule(retry, ANSWER_MS);
    }
  }

  function open() {
    socket = new WebSocket(new URL(`api/tables/${id}/events`, location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => socket?.send(JSON.stringify({ token, lang: language(), presence: true }));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "error") return;
      failures = 0;
      schedule(probe, PING_MS);
      onstatus("live");
      onmessage(message);
    };
    socket.onclose = ({ code }) => {
      if (!(code in ENDINGS)) return retry();
      close();
      onstatus(ENDINGS[code]);
    };
    schedule(retry, ANSWER_MS);
  }

  function close() {
    life.abort();
    clearTimeout(timer);
    drop();
  }

  // A phone that wakes, or finds the network again, can't know whether its socket survived.
  const wake = () => document.hidden || probe();
  document.addEventListener("visibilitychange", wake, { signal: life.signal });
  addEventListener("online", wake, { signal: life.signal });
  addEventListener("offline", retry, { signal: life.signal });
  open();
  return close;
}
