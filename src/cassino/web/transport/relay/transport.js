/** Tables with friends and no server: the host's device keeps the table, and Nostr relays carry the letters. */

import { report } from "../../kit/notices.js";
import { secretIn } from "../../kit/router.js";
import { language, t } from "../../kit/words.js";
import { findGame, isUnfinished, tokensAt } from "../../store/games.js";
import { hasTable } from "../../store/tables.js";
import { askEngine } from "../device/engine.js";
import * as device from "../device/transport.js";
import { ApiError, jsonReply, tableIn } from "../request.js";
import { isRelay, readAddress, writeAddress } from "./address.js";
import { askAsGuest } from "./asking.js";
import { followDelivery, noteAct } from "./delivery.js";
import { digestOf, newWriter } from "./envelope.js";
import { newVisit, takeTable, writeToHost } from "./guest.js";
import * as host from "./host.js";
import { pause } from "./line.js";
import { attend, openOffice } from "./office.js";
import { changePost, followPosts, readPost, relayed } from "./posts.js";
import { screenKeeper } from "./screen.js";
import { workingRelays } from "./trial.js";

/** @typedef {import("../request.js").Request} Request */
/** @typedef {import("../request.js").Reply} Reply */
/** @typedef {import("../request.js").Listener} Listener */
/** @typedef {import("#api").State} State */
/** @typedef {import("./guest.js").Post} Visit */
/** @typedef {import("./host.js").Post} Hosted */

const MOST_LINKS = 4;
const RETRY_MS = 5000;
const WRITING_MS = 500;

/** @type {string[]} */
let siteRelays = [];

/** @param {string[]} relays The site's. @param {(id: string) => void} onchange A table may have changed. */
export function begin(relays, onchange) {
  siteRelays = relays.filter((url) => isRelay(url));
  followPosts(({ id }) => onchange(id));
  openOffice().catch(report);
}

/** @param {string} id */
export const keeps = async (id) => Boolean(await readPost(id).catch(() => null));

/** A game that came in an imported file has its seats and the host's address, and says so to the host. @param {string} id */
async function postOf(id) {
  const [post, game] = [await readPost(id), findGame(id)];
  const address = !post && game && isUnfinished(game) && readAddress(game.via ?? "");
  if (!address) return post;
  await changePost(id, async (kept) => {
    if (kept) return;
    const visit = { ...newVisit(id, address, newWriter(), tokensAt(id)), goesOn: true };
    await writeToHost(visit);
    return visit;
  });
  return readPost(id);
}

/**
 * Learns from a link where its table is kept. A table that this device already has a part in stays where it is.
 * @param {string} id
 * @param {string} via
 * @param {string | undefined} secret If holding the link is enough to see the table.
 * @param {AbortSignal} signal
 */
export async function followLink(id, via, secret, signal) {
  const address = readAddress(secretIn(via));
  if (!address) throw new Error(t("relay.bad_link"));
  if (await hasTable(id)) return;
  await changePost(id, async (kept) => {
    const isSame = kept && writeAddress(kept.address) === writeAddress(address);
    if (kept && !isSame && kept.visiting?.tokens.length !== 0) throw new Error(t("relay.bad_link"));
    if (kept?.hosting) throw new Error(t("relay.closed"));
    const post = isSame ? /** @type {Visit} */ (kept) : newVisit(id, address, newWriter());
    const { visiting } = post;
    post.isForgotten = false;
    if (!secret || visiting.links.includes(digestOf(secret))) return post;
    visiting.links = [...visiting.links, digestOf(secret)].slice(-MOST_LINKS);
    if (visiting.letter) await takeTable(post, visiting.letter);
    // A letter from before this link was made has nothing for it.
    if (!visiting.sight) visiting.letter = null;
    return post;
  });
  await attend(id, signal);
}

/** @param {Request} request @param {AbortSignal} [signal] */
async function openTable(request, signal) {
  const relays = await workingRelays(siteRelays);
  if (relays.length === 0) throw new ApiError("no_relay", t("relay.none"), 409);
  // No limit of time is fair while a phone may be asleep.
  const body = JSON.stringify({ ...JSON.parse(request.body ?? ""), pace: null, clock: null, days: null });
  const reply = await askEngine({ ...request, body }, signal);
  if (reply.status >= 300) return reply;
  const { id } = JSON.parse(reply.text);
  const writer = newWriter();
  await changePost(id, () => host.newHosting(id, { host: writer.key, relays }, writer));
  return reply;
}

/** @param {string} id */
const writeToGuests = (id) =>
  changePost(id, (post) => post && host.catchUp(/** @type {Hosted} */ (post), []));

/** The device that knows the secret adds nothing to a shuffle, so that the others can tell it did not choose the deal. @param {Request} request */
function withoutRandomness(request) {
  return {
    ...request,
    body: request.body && JSON.stringify({ ...JSON.parse(request.body), randomness: undefined }),
  };
}

/** People put a phone away as soon as they see their move, so its letter goes first, unless a computer is to move. @param {State} state */
async function onceWritten({ id, turn, seats }) {
  if (turn !== null && (seats[turn].level || seats[turn].stand_in)) return;
  // The office tells of a failure, and tries again.
  await Promise.race([writeToGuests(id).catch(() => {}), pause(WRITING_MS)]);
}

/** A state has all that a summary has. @param {Request} request @param {AbortSignal} [signal] */
async function summaries({ body = "", lang }, signal) {
  /** @type {Record<string, object>} */
  const unreadable = {};
  /** @param {{id: string, token: string}} seat */
  async function summary({ id, token }) {
    const reply = await send({ method: "GET", path: `/api/tables/${id}`, token, lang }).catch(() => null);
    if (reply?.status === 200) return JSON.parse(reply.text);
    if (reply?.status !== 401 && reply?.status !== 404)
      unreadable[id] = { code: "offline", message: t("app.offline") };
    return null;
  }
  const tables = await Promise.all(JSON.parse(body).tables.map(summary));
  signal?.throwIfAborted();
  return jsonReply(200, JSON.stringify({ tables, unreadable }));
}

/** @type {import("../request.js").Send} */
export async function send(request, signal) {
  const id = tableIn(request.path);
  if (!id) return (request.path === "/api/summaries" ? summaries : openTable)(request, signal);
  const post = await postOf(id);
  if (!post) return jsonReply(404, JSON.stringify({ code: "no_table", message: t("relay.closed") }));
  const reply = await (post.hosting
    ? askEngine(withoutRandomness(request), signal)
    : askAsGuest(/** @type {Visit} */ (post), request, signal));
  const answer = reply.status < 300 && reply.type.includes("json") && JSON.parse(reply.text);
  if (answer?.type === "state" && request.method !== "GET") {
    noteAct(id, answer.version);
    if (post.hosting) await onceWritten(answer);
  }
  // The page goes on to the rematch's table, which must be known to be played through relays.
  if (post.hosting && request.path.endsWith("/rematch")) await writeToGuests(id);
  return answer?.seats ? { ...reply, text: JSON.stringify(relayed(answer, post)) } : reply;
}

/** @param {Hosted} post @param {Listener} listener @param {AbortSignal} signal */
function listenAsHost(post, listener, signal) {
  const keepAwake = screenKeeper(signal);
  /** @param {State} state */
  async function onmessage(state) {
    keepAwake(state.seats.length > 2 && state.phase !== "over");
    await onceWritten(state);
    if (!signal.aborted) listener.onmessage(relayed(state, post));
  }
  device.listen({ ...listener, onmessage }, signal);
}

/** @param {Listener} listener @param {AbortSignal} signal */
function listenAsGuest({ id, token, onmessage, onstatus }, signal) {
  let changes = 0;
  async function show() {
    const change = ++changes;
    try {
      const { status, text } = await send(
        { method: "GET", path: `/api/tables/${id}`, token, lang: language() },
        signal,
      );
      if (change < changes || signal.aborted) return;
      if (status === 200) onmessage(JSON.parse(text));
      else if (status === 401 || status === 404) onstatus("gone");
    } catch (error) {
      report(error);
      if (!signal.aborted) setTimeout(show, RETRY_MS);
    }
  }
  followPosts((change) => change.id === id && show(), signal);
  // Another tab may have read a letter while this one slept.
  document.addEventListener("visibilitychange", () => document.hidden || show(), { signal });
  show();
}

/** @param {Listener} listener @param {AbortSignal} signal */
export async function listen(listener, signal) {
  const post = await readPost(listener.id);
  if (signal.aborted) return;
  if (post?.hosting) listenAsHost(/** @type {Hosted} */ (post), listener, signal);
  else listenAsGuest(listener, signal);
  await attend(listener.id, signal);
  followDelivery(listener.id, (stage) => listener.onmessage({ type: "delivery", stage }), signal);
}

/** The others are told first: by the host that the table has closed, and by a guest of any last request. @param {string} id */
export async function forget(id) {
  await changePost(id, async (post) => {
    if (post?.hosting) await host.close(/** @type {Hosted} */ (post));
    return post && { ...post, isForgotten: true };
  });
  await device.forget(id);
}
