/** The device that keeps a table: it carries out guests' requests, moves the computers, and writes to everyone. */

import { sha256 } from "../../kit/sha256.js";
import { isText, listOf, orNull } from "../../store/shapes.js";
import { readTables } from "../../store/tables.js";
import { computerTurn, relayJob } from "../device/engine.js";
import { linkHolder, opened, sealed, signed, tagOf, topicOf } from "./envelope.js";
import { changePost, newPost, putLetter } from "./posts.js";

/** @typedef {import("./envelope.js").Letter} Letter */
/** @typedef {import("./envelope.js").Addressee} Addressee */
/** @typedef {import("./posts.js").Guest} Guest */
/** @typedef {import("./posts.js").Post & {hosting: import("./posts.js").Hosting}} Post */
/**
 * @typedef {object} News What `cassino.device.relay.host.news` answers.
 * @property {number} version
 * @property {boolean} is_over
 * @property {boolean} is_empty Everyone has left its waiting room.
 * @property {string | null} rematch
 * @property {object} public
 * @property {object | null} shown
 * @property {Record<string, object>} cards By the key of each guest that has a seat.
 * @property {Record<string, object>} hands By the key of each that lacks one.
 * @property {string[]} invites
 * @property {string[]} watch_links
 */

export const MOST_REQUESTS = 8;
export const MOST_TOKENS = 8;
const MOST_GUESTS = 200;
/** Of those who were refused a seat, this many are answered in a letter. */
const MOST_TURNED_AWAY = 2;

/** @param {number} most */
const textUpTo = (most) => (/** @type {unknown} */ text) => typeof text === "string" && text.length <= most;
const areTokens = listOf(textUpTo(128));
const areRequests = listOf(
  (/** @type {any} */ asked) =>
    Number.isSafeInteger(asked?.number) &&
    ["POST", "PUT", "PATCH", "DELETE"].includes(asked.method) &&
    isText(asked.route) &&
    /^(\/[\w-]{1,20}){0,3}$/.test(asked.route) &&
    orNull(textUpTo(2000))(asked.body) &&
    orNull(textUpTo(128))(asked.token) &&
    textUpTo(20)(asked.lang),
);

/** @param {Record<string, any> | null} said */
const isSound = (said) =>
  said &&
  areTokens(said.tokens) &&
  said.tokens.length <= MOST_TOKENS &&
  areRequests(said.requests) &&
  said.requests.length <= MOST_REQUESTS &&
  orNull(Number.isSafeInteger)(said.lacks);

/** @param {string[]} [tokens] @returns {Guest} */
const newGuest = (tokens = []) => ({ date: 0, done: 0, tokens, lacks: null, answers: [], hasSat: false });

/** @param {string} id @param {import("./address.js").Address} address @param {Post["writer"]} writer @returns {Post} */
export function newHosting(id, address, writer) {
  return {
    ...newPost(id, address, writer),
    goesOn: true,
    hosting: { guests: {}, version: 0, isOver: false, told: {} },
  };
}

/** Guests are also asked for by name, so that strangers cannot crowd their letters out. @param {Post} post */
export function mailFor({ id, hosting }) {
  const authors = Object.keys(hosting.guests).filter((key) => hosting.guests[key].hasSat);
  return { topics: [topicOf(id, "ask")], authors, isOpenToAll: true };
}

/** Only someone who knows the table's id can write its pass. @param {Post} post @param {Letter} letter */
export function wants({ id, hosting, isClosed }, letter) {
  const isNews = letter.created_at > (hosting.guests[letter.pubkey]?.date ?? 0);
  return isNews && !isClosed && tagOf(letter, "pass") === topicOf(id, letter.pubkey);
}

/** Those who have sat are never forgotten, or an old letter of theirs could be passed off as new. @param {Post} post @param {string} key */
function admit({ hosting: { guests } }, key) {
  const guest = guests[key] ?? newGuest();
  delete guests[key];
  if (Object.keys(guests).length >= MOST_GUESTS) {
    const spare = Object.keys(guests).find((other) => !guests[other].hasSat);
    if (!spare) return null;
    delete guests[spare];
  }
  guests[key] = guest;
  return guest;
}

/** A request that is done twice, because the page closed before this was stored, changes nothing. @param {Post} post @param {Letter} letter */
async function carryOut(post, letter) {
  const guest = wants(post, letter) && admit(post, letter.pubkey);
  if (!guest) return;
  guest.date = letter.created_at;
  const said = await opened(letter, post.writer);
  if (!said || !isSound(said)) return;
  const oldest = said.requests[0]?.number ?? Infinity;
  Object.assign(guest, { tokens: said.tokens, lacks: said.lacks });
  guest.answers = guest.answers.filter(({ number }) => number >= oldest);
  for (const { number, method, route, body, token, lang } of said.requests) {
    if (number <= guest.done) continue;
    const request = { method, path: `/api/tables/${post.id}${route}`, body, token, lang };
    const answer = await relayJob("serve", { request });
    guest.done = number;
    if (answer) guest.answers = [...guest.answers, { number, ...answer }].slice(-MOST_REQUESTS);
  }
}

/** @param {Post} post @param {News} news @returns {Addressee[]} */
function addressees({ hosting: { guests }, isClosed }, news) {
  const seated = Object.keys(news.cards).sort();
  // With these, each guest can tell that another's move waits for this phone.
  const heard = Object.fromEntries(seated.map((key) => [key, guests[key].date]));
  const forAll = { sight: news.public, isClosed, ...(seated.length > 1 && { heard }) };
  const shown = news.shown ? [{ shown: news.shown }] : [];
  const receipt = (/** @type {string} */ key) => {
    const { date, done, answers } = guests[key];
    return { date, done, answers };
  };
  const turnedAway = Object.keys(guests).filter((key) => !guests[key].hasSat && guests[key].date > 0);
  /** @param {string} name */
  const link = (name) => (/** @type {string} */ digest) => ({
    key: linkHolder(digest).key,
    parts: [forAll, { [name]: digest }],
  });
  return [
    ...seated.map((key) => ({ key, parts: [forAll, ...shown, { cards: news.cards[key], ...receipt(key) }] })),
    ...turnedAway.slice(-MOST_TURNED_AWAY).map((key) => ({ key, parts: [receipt(key)] })),
    ...news.invites.map(link("invite")),
    ...news.watch_links.map(link("watch")),
  ];
}

/** Unless the last letter says the same. @param {Post} post @param {string} topic @param {Addressee[]} readers */
async function write(post, topic, readers) {
  const { id, writer, written, hosting } = post;
  const digest = sha256(JSON.stringify(readers));
  if (digest === hosting.told[topic] && post.due.includes(topic)) return;
  hosting.told[topic] = digest;
  const content = await sealed(writer, readers);
  putLetter(post, topic, signed(writer, [["d", topicOf(id, topic)]], content, written[topic]?.created_at));
}

/** A rematch has the same keys and relays, so that its players need no new link. @param {Post} post @param {string} id */
function carryOver({ address, writer, hosting }, id) {
  return changePost(id, async (kept) => {
    const next = /** @type {Post} */ (kept ?? newHosting(id, address, writer));
    for (const [key, { tokens, hasSat }] of Object.entries(hosting.guests))
      if (hasSat) next.hosting.guests[key] ??= { ...newGuest(tokens), hasSat };
    if (!next.isClosed) await tellAll(next);
    return next;
  });
}

/** @param {Post} post */
async function tellAll(post) {
  const { id, hosting } = post;
  /** @type {News | null} */
  const news = await relayJob("news", { table_id: id, guests: hosting.guests });
  if (!news) return void Object.assign(post, { goesOn: false, isClosed: true, isForgotten: true });
  for (const key of Object.keys(news.cards)) hosting.guests[key].hasSat = true;
  hosting.version = news.version;
  hosting.isOver = news.is_over;
  post.goesOn = !news.is_over && !news.is_empty && !post.isClosed;
  if (news.rematch) await carryOver(post, news.rematch);
  await write(post, "table", addressees(post, news));
  const lacking = Object.entries(news.hands).map(([key, hand]) => ({ key, parts: [hand] }));
  if (lacking.length > 0) await write(post, "hand", lacking);
  else post.due = ["table"];
}

/** Brings the letters up to date with the table, after those of guests. @param {Post} post @param {Letter[]} letters */
export async function catchUp(post, letters) {
  if (post.isClosed) return;
  const unread = letters.filter((letter) => wants(post, letter));
  if (unread.length === 0 && (await readTables([post.id]))[0]?.row.version === post.hosting.version) return;
  for (const letter of unread) await carryOut(post, letter);
  // One letter tells of all their moves.
  while (await computerTurn(post.id));
  await tellAll(post);
}

/** Writes the last letter, before the table is dropped. A game that has ended has had its last. @param {Post} post */
export async function close(post) {
  await catchUp(post, []);
  post.isClosed = true;
  if (!post.hosting.isOver) await tellAll(post);
}
