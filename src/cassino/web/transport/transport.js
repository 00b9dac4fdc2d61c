/** The choice among the transports. A request about a table goes to wherever that is kept. */

import { t } from "../kit/words.js";
import { findGame } from "../store/games.js";
import { relaysInUse } from "../store/relays-in-use.js";
import { hasTable } from "../store/tables.js";
import * as overHttp from "./http/transport.js";
import { ApiError, jsonReply, tableIn } from "./request.js";

/** @typedef {import("./request.js").Request} Request */
/** @typedef {import("./request.js").Transport} Transport */

/** The transport of the static site, whose builder adds this element. */
export const onDevice = document.getElementById("site") ? import("./device/transport.js") : null;
/** Sends `change`, with a table's id as its `detail`, when a table may have changed and nobody had to ask. */
export const tableEvents = new EventTarget();

/** An invitation's code must not wait for the engine to download, clocks run by the server's time, and clubs live there. */
const SERVERS_OWN = /^\/api\/(qr|time|clubs)\b/;
const FOR_ANOTHER_DEVICE = /^\/api\/tables\/[^/]+\/(transfer|watch-link)$/;

/** The site's `host.json`. With `friends`, a Cassino server sent it. @type {{friends: boolean, relays?: string[]}} */
let host = { friends: !onDevice };
/** @type {Promise<typeof import("./relay/transport.js")> | undefined} */
let relayed;

/** It is loaded only when a table needs it. */
function overRelays() {
  relayed ??= import("./relay/transport.js").then((transport) => {
    transport.begin(host.relays ?? [], (detail) =>
      tableEvents.dispatchEvent(new CustomEvent("change", { detail })),
    );
    return transport;
  });
  return relayed;
}

/** Answers with what the site's host adds to `/api/server`. */
export async function meetHost() {
  if (onDevice) host = await (await fetch("host.json", { cache: "no-cache" })).json();
  const hasRelays = !host.friends && Boolean(host.relays?.length);
  return {
    friends_url: null,
    ...host,
    friends: host.friends || hasRelays,
    relayed: hasRelays,
    isHere: host.friends,
  };
}

/** For when the page has its words and its store. */
export async function beginTransports() {
  (await onDevice)?.begin();
  if (onDevice && relaysInUse.get()) await overRelays();
}

/** @param {string} id @returns {Promise<Transport>} */
async function keeperOf(id) {
  if (!onDevice) return overHttp;
  if (findGame(id)?.via) return overRelays();
  if ((relayed || relaysInUse.get()) && (await (await overRelays()).keeps(id))) return overRelays();
  return host.friends && !(await hasTable(id).catch(() => false)) ? overHttp : onDevice;
}

/** @param {Request} request */
function opensTableForFriends({ method, path, body = "{}" }) {
  if (method !== "POST" || path !== "/api/tables") return false;
  const { seats } = JSON.parse(body);
  return Array.isArray(seats) && seats.filter((seat) => seat === "human").length > 1;
}

/** @param {Request} request @returns {Promise<Transport>} */
async function transportFor(request) {
  if (!onDevice) return overHttp;
  if (opensTableForFriends(request)) return host.friends ? overHttp : overRelays();
  if (host.friends && SERVERS_OWN.test(request.path)) return overHttp;
  const id = tableIn(request.path);
  const [keeper, device] = await Promise.all([id ? keeperOf(id) : onDevice, onDevice]);
  if (keeper === device && FOR_ANOTHER_DEVICE.test(request.path))
    throw new ApiError("needs_server", t("device.only_here"), 409);
  return keeper;
}

/** Each table's summary comes from where it is kept. @type {import("./request.js").Send} */
async function summaries(request, signal) {
  /** @type {{id: string}[]} */
  const asked = JSON.parse(request.body ?? "").tables;
  const keepers = await Promise.all(asked.map(({ id }) => keeperOf(id)));
  const unreadable = {};
  /** @param {Transport} keeper @returns {Promise<[Transport, unknown[]]>} */
  async function askOf(keeper) {
    const tables = asked.filter((_, index) => keepers[index] === keeper);
    const reply = await keeper
      .send({ ...request, body: JSON.stringify({ tables }) }, signal)
      .catch(() => null);
    const fault = { code: "offline", message: t("app.offline") };
    const answer = reply?.status === 200 && JSON.parse(reply.text);
    Object.assign(unreadable, answer.unreadable ?? Object.fromEntries(tables.map(({ id }) => [id, fault])));
    return [keeper, answer.tables ?? []];
  }
  const answers = new Map(await Promise.all([...new Set(keepers)].map(askOf)));
  signal?.throwIfAborted();
  const tables = keepers.map((keeper) => answers.get(keeper)?.shift() ?? null);
  return jsonReply(200, JSON.stringify({ tables, unreadable }));
}

/** @type {import("./request.js").Send} */
export async function send(request, signal) {
  if (onDevice && request.path === "/api/summaries") return summaries(request, signal);
  return (await transportFor(request)).send(request, signal);
}

/** Hears of each change at a table. @param {import("./request.js").Listener} listener @returns {() => void} Stops for good. */
export function connect(listener) {
  const life = new AbortController();
  keeperOf(listener.id).then((keeper) => keeper.listen(listener, life.signal));
  return () => life.abort();
}

/** Drops what this device keeps of a table. Call it while the game is still listed. @param {string} id */
export async function forgetTable(id) {
  await (await keeperOf(id)).forget?.(id);
}

/**
 * For a page that a link to a table opens. One that says `via` is to a table on another's device.
 * @param {string} id
 * @param {import("../kit/router.js").Page} page
 * @param {string} [secret] The link's, if holding it is enough to see the table.
 */
export async function followLink(id, { query, signal }, secret) {
  const via = query.get("via");
  if (onDevice && via !== null) await (await overRelays()).followLink(id, via, secret, signal);
}
