/** Joins this device's tables to their relays: those that go on, and those whose page is open. No others. */

import { report } from "../../kit/notices.js";
import { relaysInUse } from "../../store/relays-in-use.js";
import { tableNews } from "../../store/tables.js";
import { KIND, LASTS_SECONDS, signed, tagOf, topicOf } from "./envelope.js";
import * as guest from "./guest.js";
import * as host from "./host.js";
import { Mailbox } from "./mailbox.js";
import {
  changePost,
  dropOldVisits,
  dueLetters,
  followPosts,
  isLive,
  livePosts,
  putLetter,
  readPost,
} from "./posts.js";

/** @typedef {import("./envelope.js").Letter} Letter */
/** @typedef {import("./posts.js").Post} Post */
/**
 * @typedef {object} Role
 * @property {(post: any) => {topics: string[], authors: string[], isOpenToAll?: boolean}} mailFor
 * @property {(post: any, letter: Letter) => boolean} wants
 * @property {(post: any, letters: Letter[]) => Promise<void>} catchUp
 *
 * @typedef {object} Desk One table, while its relays are in use.
 * @property {Post} post
 * @property {string[]} topics
 * @property {Map<string, Letter>} unread The newest of each writer and topic.
 * @property {Map<string, {date: number, at: number}>} peers When each other guest's newest letter was seen.
 * @property {"idle" | "working" | "behind"} state
 */

const RETRY_MS = 5000;
/** A last letter's time to reach the slower relays, and one page's to give way to the next. */
const LINGER_MS = 2000;
const MOST_UNREAD = 16;

/** Sends `change` when a letter gets further on its way, or a relay comes or goes. */
export const officeEvents = new EventTarget();
/** @type {Map<string, Desk>} */
const desks = new Map();
/** @type {Map<string, Mailbox>} */
const mailboxes = new Map();
/** The tables whose pages are open, once for each. @type {string[]} */
const attended = [];
let reachable = 0;

/** @param {Post} post @returns {Role} */
const roleAt = (post) => (post.hosting ? host : guest);

/** @param {Letter} letter */
export const isHeld = ({ id }) => [...mailboxes.values()].some(({ held }) => held.has(id));

/** @param {Post} post */
export const isOutOfReach = ({ address }) =>
  address.relays.every((url) => mailboxes.get(url)?.state === "down");

/** @param {string} id */
export const deskOf = (id) => desks.get(id);

/** @param {Letter} letter */
const deskFor = (letter) =>
  [...desks.values()].find(({ topics }) => topics.includes(tagOf(letter, "d") ?? ""));

/** @param {Letter} letter */
const slotOf = (letter) => `${letter.pubkey} ${tagOf(letter, "d")}`;

/** @param {Desk} desk @param {Letter} letter */
const isFromPeer = ({ post }, letter) =>
  Object.hasOwn(post.visiting?.heard ?? {}, letter.pubkey) && tagOf(letter, "d") === topicOf(post.id, "ask");

/** @param {Letter} letter */
function wants(letter) {
  const desk = deskFor(letter);
  if (!desk) return false;
  const { post, unread, peers } = desk;
  if (isFromPeer(desk, letter)) return letter.created_at > (peers.get(letter.pubkey)?.date ?? 0);
  const isStranger = post.hosting && !post.hosting.guests[letter.pubkey]?.hasSat;
  if (isStranger && unread.size >= MOST_UNREAD) return false;
  return (
    letter.created_at > (unread.get(slotOf(letter))?.created_at ?? 0) && roleAt(post).wants(post, letter)
  );
}

/** @param {Letter} letter */
function take(letter) {
  const desk = deskFor(letter);
  if (desk && isFromPeer(desk, letter)) {
    desk.peers.set(letter.pubkey, { date: letter.created_at, at: performance.now() });
    officeEvents.dispatchEvent(new Event("change"));
  } else if (desk) {
    desk.unread.set(slotOf(letter), letter);
    catchUp(desk);
  }
}

/** @param {Desk} desk */
async function catchUp(desk) {
  const wasIdle = desk.state === "idle";
  desk.state = "behind";
  if (!wasIdle) return;
  try {
    while (desk.state === "behind") {
      desk.state = "working";
      const letters = [...desk.unread.values()];
      await changePost(desk.post.id, (post) => post && roleAt(post).catchUp(post, letters));
      for (const [slot, letter] of desk.unread) if (letters.includes(letter)) desk.unread.delete(slot);
    }
  } catch (error) {
    report(error);
    setTimeout(catchUp, RETRY_MS, desk);
  }
  desk.state = "idle";
  officeEvents.dispatchEvent(new Event("change"));
}

function onchange() {
  const up = [...mailboxes.values()].filter(({ state }) => state === "up");
  // What only a lost relay held is offered to the others again.
  if (up.length < reachable) for (const mailbox of up) mailbox.checkIn(0);
  reachable = up.length;
  for (const { post } of desks.values()) {
    const hasGone = (/** @type {Post} */ it) => it.due.length > 0 && dueLetters(it).every(isHeld);
    if ((post.goesOn && !post.isForgotten) || post.isDelivered || !hasGone(post)) continue;
    changePost(post.id, (now) => now && { ...now, isDelivered: hasGone(now) }).catch(report);
  }
  officeEvents.dispatchEvent(new Event("change"));
}

/** @param {Post[]} posts */
function filtersFor(posts) {
  const mail = posts.map((post) => roleAt(post).mailFor(post));
  const authors = [...new Set(mail.flatMap((each) => each.authors))].sort();
  const open = mail.flatMap(({ topics, isOpenToAll }) => (isOpenToAll ? topics : []));
  return [
    ...(authors.length > 0 ? [{ kinds: [KIND], authors, "#d": mail.flatMap(({ topics }) => topics) }] : []),
    ...(open.length > 0 ? [{ kinds: [KIND], "#d": open }] : []),
  ];
}

/** @param {string} url */
const postsAt = (url) =>
  [...desks.values()].flatMap(({ post }) => (post.address.relays.includes(url) ? post : []));

/** @param {Letter[]} written */
function arrange(written) {
  for (const { post } of desks.values()) {
    for (const url of post.address.relays)
      if (!mailboxes.has(url)) mailboxes.set(url, new Mailbox(url, { wants, take, isHeld, onchange }));
  }
  for (const [url, mailbox] of mailboxes) {
    const posts = postsAt(url);
    mailbox.use(filtersFor(posts), posts.flatMap(dueLetters), written);
    if (posts.length > 0) continue;
    mailbox.close();
    mailboxes.delete(url);
  }
  officeEvents.dispatchEvent(new Event("change"));
}

/** @param {Post} post */
const isNeeded = (post) => isLive(post) || attended.includes(post.id);

/** @param {string} id */
function closeDeskSoon(id) {
  setTimeout(async () => {
    const desk = desks.get(id);
    if (!desk || isNeeded(desk.post)) return;
    desks.delete(id);
    arrange([]);
    if ((await livePosts()).length === 0) relaysInUse.set(false);
  }, LINGER_MS);
}

/** @param {import("./posts.js").PostChange} change */
function follow({ id, post, written }) {
  const known = desks.get(id);
  if (known && !post) known.post = { ...known.post, liveUntil: undefined, isDelivered: true };
  if (known && !(post && isNeeded(post))) closeDeskSoon(id);
  if (!post || !(known || isNeeded(post))) return;
  const desk = known ?? { post, topics: [], unread: new Map(), peers: new Map(), state: "idle" };
  desks.set(id, Object.assign(desk, { post, topics: roleAt(post).mailFor(post).topics }));
  arrange(written);
  // The page may have closed between storing a change and writing of it.
  if (!known && post.hosting) catchUp(desk);
}

/** Relays drop a letter when it expires. @param {Post} post */
function renewLetters(post) {
  for (const topic of post.due) {
    const letter = post.written[topic];
    if (Number(tagOf(letter, "expiration")) - Date.now() / 1000 > LASTS_SECONDS / 2) continue;
    const tags = letter.tags.filter(([name]) => name !== "expiration");
    putLetter(post, topic, signed(post.writer, tags, letter.content, letter.created_at));
  }
}

/** Keeps a table's relays in use for as long as its page is open. @param {string} id @param {AbortSignal} signal */
export async function attend(id, signal) {
  if (signal.aborted) return;
  attended.push(id);
  signal.addEventListener("abort", () => {
    attended.splice(attended.indexOf(id), 1);
    closeDeskSoon(id);
  });
  await changePost(id, (post) => {
    if (!desks.has(id)) follow({ id, post: structuredClone(post), written: [] });
    if (post) renewLetters(post);
  });
}

/** A tab that slept has missed the news of its relays, and of other tabs. */
async function wake() {
  if (document.hidden) return;
  for (const mailbox of mailboxes.values()) mailbox.connect();
  for (const id of [...desks.keys()]) follow({ id, post: await readPost(id), written: [] });
  for (const post of await livePosts()) if (!desks.has(post.id)) follow({ id: post.id, post, written: [] });
  for (const desk of desks.values()) catchUp(desk);
}

export async function openOffice() {
  followPosts(follow);
  tableNews().onmessage = ({ data: id }) => {
    const desk = desks.get(id);
    if (desk) catchUp(desk);
  };
  document.addEventListener("visibilitychange", () => wake().catch(report));
  addEventListener("online", () => wake().catch(report));
  const live = await livePosts();
  for (const post of live) if (!desks.has(post.id)) follow({ id: post.id, post, written: [] });
  if (live.length === 0 && desks.size === 0) relaysInUse.set(false);
  await dropOldVisits();
}
