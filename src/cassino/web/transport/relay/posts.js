/** What this device keeps for each table that is played through relays. None of it is ever exported. */

import { inWords } from "../../store/collection.js";
import { database } from "../../store/database.js";
import { relaysInUse } from "../../store/relays-in-use.js";
import { writeAddress } from "./address.js";
import { LASTS_SECONDS } from "./envelope.js";

/** @typedef {import("./envelope.js").Letter} Letter */
/** @typedef {{method: string, path: string, body: string | null, token: string | null, lang: string}} Asking */
/** @typedef {{number: number, status: number, text: string}} Answer */
/**
 * @typedef {object} Guest What the host knows of another device.
 * @property {number} date Of its last letter.
 * @property {number} done The number of its last request that was carried out.
 * @property {string[]} tokens
 * @property {number | null} lacks The first finished hand that it does not have.
 * @property {Answer[]} answers Those that it may not have seen yet.
 * @property {boolean} hasSat
 *
 * @typedef {object} Hosting
 * @property {Record<string, Guest>} guests By public key, the last heard from last.
 * @property {number} version Of the table, when it was last written of.
 * @property {boolean} isOver
 * @property {Record<string, string>} told By topic, a digest of what the last letter says.
 *
 * @typedef {object} Visiting
 * @property {string[]} links The digests of the invitations and watchers' links that were opened here.
 * @property {string[]} tokens
 * @property {{number: number, request: Asking, isAwaited: boolean}[]} asked Requests that the host has not done.
 * @property {number} count Of all requests so far.
 * @property {Answer[]} answers The latest.
 * @property {Letter | null} letter The host's newest.
 * @property {Record<string, any> | null} sight What that shows this device, if anything.
 * @property {Record<string, number>} heard By key, the date of each guest's last letter that the host has read.
 * @property {(string | null)[]} hands The documents of the finished hands.
 * @property {number} handsPlayed
 * @property {number | null} lacks As the host was last told.
 * @property {string | null} rematch
 *
 * @typedef {object} Post
 * @property {string} id The table's.
 * @property {import("./address.js").Address} address
 * @property {import("./envelope.js").Writer} writer This device's keys for it.
 * @property {Record<string, Letter>} written The last letter on each topic.
 * @property {string[]} due The topics whose letters the relays should hold.
 * @property {boolean} isDelivered Once the game has ended: a relay has held all of those.
 * @property {boolean} goesOn This device has a part in a game that has not ended.
 * @property {boolean} isClosed The host has removed the table.
 * @property {boolean} isForgotten Removed on this device, and kept only until its last letter has gone.
 * @property {number} touched When anything last happened.
 * @property {number} [liveUntil] Until then its relays are used even if its page is not open.
 * @property {number} [visited] When a device with no part in it last looked.
 * @property {Hosting} [hosting]
 * @property {Visiting} [visiting]
 *
 * @typedef {{id: string, post: Post | undefined, written: Letter[]}} PostChange
 */

const LASTS_MS = LASTS_SECONDS * 1000;
/** A phone may freeze a tab in the middle of a change, and the tab in front must not wait for it. */
const LOCK_PATIENCE_MS = 20_000;

const transact = database("cassino-relays", "posts", "id", ["liveUntil", "visited"]);
const otherTabs = new BroadcastChannel("cassino.relays");
/** @type {Set<(change: PostChange) => void>} */
const followers = new Set();

/** Hears of each change, in any tab. @param {(change: PostChange) => void} follower @param {AbortSignal} [signal] */
export function followPosts(follower, signal) {
  if (!signal?.aborted) followers.add(follower);
  signal?.addEventListener("abort", () => followers.delete(follower));
}

/** @param {PostChange} change */
function tell(change) {
  for (const follower of [...followers]) follower(change);
}

otherTabs.onmessage = async (/** @type {MessageEvent<string>} */ { data: id }) =>
  tell({ id, post: await readPost(id), written: [] });

/** @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest<T>} ask */
function ask(mode, ask) {
  const done = transact(mode, (store) => {
    const request = ask(store);
    return () => request.result;
  });
  return done.catch((error) => Promise.reject(inWords(error)));
}

/** @param {string} id @returns {Promise<Post | undefined>} */
export const readPost = (id) => ask("readonly", (store) => store.get(id));

/** @returns {Promise<Post[]>} */
export const livePosts = () =>
  ask("readonly", (store) => store.index("liveUntil").getAll(IDBKeyRange.lowerBound(Date.now())));

/** Drops what is left of invitations that were only looked at, and of games that were only watched. */
export async function dropOldVisits() {
  const old = IDBKeyRange.upperBound(Date.now() - LASTS_MS);
  for (const id of await ask("readonly", (store) => store.index("visited").getAllKeys(old)))
    await ask("readwrite", (store) => store.delete(id));
}

/** @param {string} id @param {Post["address"]} address @param {Post["writer"]} writer @returns {Post} */
export function newPost(id, address, writer) {
  const flags = { isDelivered: false, goesOn: false, isClosed: false, isForgotten: false };
  return { id, address, writer, written: {}, due: [], touched: Date.now(), ...flags };
}

/** @param {Post} post */
export const dueLetters = ({ due, written }) => due.map((topic) => written[topic]);

/** @param {Post} post */
export const isLive = ({ liveUntil = 0 }) => liveUntil > Date.now();

/** @param {Post} post @param {string} topic @param {Letter} letter */
export function putLetter(post, topic, letter) {
  post.written[topic] = letter;
  post.due = [...new Set([...post.due, topic])];
  post.isDelivered = false;
  post.touched = Date.now();
}

/** A state or summary, with what the page needs to know of the way it came. @template {object} T @param {T} shown @param {Post} post */
export const relayed = (shown, { address, hosting }) => ({
  ...shown,
  relay: { via: writeAddress(address), hosting: Boolean(hosting) },
});

/** @type {Map<string, Promise<unknown>>} */
const lastInTab = new Map();

/** One at a time, among all tabs where the browser has locks, as it does on https. @param {string} id @param {() => Promise<void>} work */
function exclusively(id, work) {
  const name = `cassino relay ${id}`;
  async function locked() {
    if (!navigator.locks) return work();
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), LOCK_PATIENCE_MS);
    const begin = () => {
      clearTimeout(timer);
      return work();
    };
    await navigator.locks.request(name, { signal: patience.signal }, begin).catch((error) => {
      if (!patience.signal.aborted) throw error;
      return navigator.locks.request(name, { steal: true }, work);
    });
  }
  const done = (lastInTab.get(id) ?? Promise.resolve()).then(locked, locked);
  lastInTab.set(id, done);
  return done;
}

/** @param {Post} post @returns {Post | undefined} */
function settled(post) {
  const isOwing = post.due.length > 0 && !post.isDelivered;
  if (post.isForgotten && !isOwing) return undefined;
  const isOnlyVisit = post.visiting && post.visiting.tokens.length === 0;
  return {
    ...post,
    liveUntil: (post.goesOn && !post.isForgotten) || isOwing ? post.touched + LASTS_MS : undefined,
    visited: isOnlyVisit ? post.touched : undefined,
  };
}

/**
 * `change` alters the post that it is given, or answers with a new one. It is stored before anyone hears of it.
 * @param {string} id
 * @param {(post: Post | undefined) => Promise<Post | undefined | void> | Post | undefined | void} change
 */
export function changePost(id, change) {
  return exclusively(id, async () => {
    const before = await readPost(id);
    const copy = structuredClone(before);
    const changed = (await change(copy)) ?? copy;
    const post = changed && settled(changed);
    if (JSON.stringify(post) === JSON.stringify(before)) return;
    if (post && isLive(post)) relaysInUse.set(true);
    if (post) await ask("readwrite", (store) => store.put(post));
    else await ask("readwrite", (store) => store.delete(id));
    const old = Object.values(before?.written ?? {}).map((letter) => letter.id);
    tell({ id, post, written: post ? dueLetters(post).filter((letter) => !old.includes(letter.id)) : [] });
    otherTabs.postMessage(id);
  });
}
