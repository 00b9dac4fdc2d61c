/**
 * The static site's transport. The engine answers everything, except that answers which never change are files,
 * and that tables with friends are the server's, where `cassino serve` is the host.
 */

import { t } from "../../kit/words.js";
import { dropTable, hasTable } from "../../store/tables.js";
import { overHttp } from "../http/send.js";
import { openSocket } from "../http/socket.js";
import { ApiError } from "../request.js";
import { askEngine, startEngine } from "./engine.js";
import { lastStates } from "./last-state.js";
import { isKept, keepSite } from "./offline.js";
import { site } from "./site.js";
import { showProgress } from "./status.js";
import { watch } from "./watch.js";

export { reloadIfOutdated } from "./edition.js";
export { siteNotes } from "./status.js";

/** @typedef {import("../request.js").Request} Request */

const PRUNE_MS = 20_000;
const AT_A_TABLE = /^\/api\/tables\/([^/?]+)/;
const FOR_ANOTHER_DEVICE = /^\/api\/tables\/[^/]+\/(transfer|watch-link)$/;

/** @type {{friends: boolean, friends_url: string | null}} */
let hosting = { friends: false, friends_url: null };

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

/** What the site's host adds to `/api/server`. */
export async function host() {
  hosting = await (await fetch("host.json", { cache: "no-cache" })).json();
  return hosting;
}

/** @param {string} id */
async function isServers(id) {
  return hosting.friends && !(await hasTable(id).catch(() => false));
}

/** @param {Request} request */
function opensTableForFriends({ method, path, body = "{}" }) {
  if (method !== "POST" || path !== "/api/tables") return false;
  const { seats } = JSON.parse(body);
  return Array.isArray(seats) && seats.filter((seat) => seat === "human").length > 1;
}

/**
 * Each table's summary comes from where it is kept.
 * @type {import("../request.js").Send}
 */
async function summaries(request, signal) {
  /** @type {{id: string}[]} */
  const asked = JSON.parse(request.body ?? "").tables;
  const away = await Promise.all(asked.map(({ id }) => isServers(id)));
  /** @param {import("../request.js").Send} send @param {boolean} wanted */
  async function part(send, wanted) {
    const tables = asked.filter((_, index) => away[index] === wanted);
    if (tables.length === 0) return { tables: [], unreadable: {} };
    const reply = await send({ ...request, body: JSON.stringify({ tables }) }, signal).catch(() => null);
    if (reply?.status === 200) return JSON.parse(reply.text);
    const fault = { code: "offline", message: t("app.offline") };
    return {
      tables: tables.map(() => null),
      unreadable: Object.fromEntries(tables.map(({ id }) => [id, fault])),
    };
  }
  const [own, servers] = await Promise.all([part(askEngine, false), part(overHttp, true)]);
  signal?.throwIfAborted();
  const tables = away.map((isAway) => (isAway ? servers : own).tables.shift());
  const unreadable = { ...own.unreadable, ...servers.unreadable };
  return { status: 200, type: "application/json", text: JSON.stringify({ tables, unreadable }) };
}

/** @type {import("../request.js").Send} */
export async function send(request, signal) {
  const { method, path } = request;
  if (method === "GET" && site.answers.includes(path)) {
    const response = await fetch(new URL(`../..${path}.json`, import.meta.url), { signal });
    return { status: response.status, type: "application/json", text: await response.text() };
  }
  if (opensTableForFriends(request)) {
    if (!hosting.friends) throw new ApiError("needs_server", t("device.friends"), 409);
    return overHttp(request, signal);
  }
  if (hosting.friends && path === "/api/summaries") return summaries(request, signal);
  // An invitation's code must not wait for the engine to download, and clocks run by the server's time.
  if (hosting.friends && ["/api/qr", "/api/time"].includes(path)) return overHttp(request, signal);
  const id = AT_A_TABLE.exec(path)?.[1];
  if (id && (await isServers(id))) return overHttp(request, signal);
  if (FOR_ANOTHER_DEVICE.test(path)) throw new ApiError("needs_server", t("device.only_here"), 409);
  return askEngine(request, signal);
}

/** @param {import("../request.js").Listener} listener @param {AbortSignal} signal */
export async function listen(listener, signal) {
  const open = (await isServers(listener.id)) ? openSocket : watch;
  if (!signal.aborted) signal.addEventListener("abort", open(listener));
}
