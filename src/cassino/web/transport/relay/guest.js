/** A device with a seat, or only a link, at a table that another keeps: the letters that it writes and reads. */

import { toast } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { keepKey } from "../../store/keyring.js";
import { pledge } from "../../store/pledges.js";
import { isObject, isText } from "../../store/shapes.js";
import { hasTable } from "../../store/tables.js";
import { relayJob } from "../device/engine.js";
import { linkHolder, opened, sealed, signed, tagOf, topicOf } from "./envelope.js";
import { MOST_REQUESTS } from "./host.js";
import { changePost, newPost, putLetter } from "./posts.js";

/** @typedef {import("./envelope.js").Letter} Letter */
/** @typedef {import("./posts.js").Visiting} Visiting */
/** @typedef {import("./posts.js").Post & {visiting: Visiting}} Post */

const MOST_PEERS = 8;
const MOST_HANDS = 10_000;

/** By table, the date of a letter that made no sense. It is tried again by the next page, which may be newer. @type {Map<string, number>} */
export const unreadable = new Map();

/** @param {string} id @param {Post["address"]} address @param {Post["writer"]} writer @param {string[]} [tokens] @returns {Post} */
export function newVisit(id, address, writer, tokens = []) {
  const heard = { letter: null, sight: null, heard: {}, hands: [], handsPlayed: 0, rematch: null };
  // A device may leave a rematch and come back with the same key, so its numbers must not start again.
  const visiting = { links: [], tokens, asked: [], count: Date.now(), answers: [], lacks: null, ...heard };
  return { ...newPost(id, address, writer), visiting };
}

/** @param {Post} post @param {import("./posts.js").Asking} request */
export const routeOf = ({ id }, { path }) => path.slice(`/api/tables/${id}`.length);

/** @param {Post} post */
export function mailFor({ id, address, writer, visiting }) {
  const peers = Object.keys(visiting.heard).filter((key) => key !== writer.key);
  const topics = ["table", ...(visiting.lacks === null ? [] : ["hand"]), ...(peers.length ? ["ask"] : [])];
  return { topics: topics.map((topic) => topicOf(id, topic)), authors: [address.host, ...peers] };
}

/** @param {Post} post @param {Letter} letter */
export function wants({ id, address, visiting }, letter) {
  if (letter.pubkey !== address.host) return false;
  if (tagOf(letter, "d") === topicOf(id, "hand")) return visiting.lacks !== null;
  const newest = Math.max(visiting.letter?.created_at ?? 0, unreadable.get(id) ?? 0);
  return tagOf(letter, "d") === topicOf(id, "table") && letter.created_at > newest;
}

/** Each letter has every request that is not yet done, and replaces the one before. @param {Post} post */
export async function writeToHost(post) {
  const { id, address, writer, visiting } = post;
  const requests = visiting.asked.map(({ number, request }) => {
    const { path: _, ...rest } = request;
    return { number, route: routeOf(post, request), ...rest };
  });
  const parts = [{ tokens: visiting.tokens, lacks: visiting.lacks, requests }];
  const content = await sealed(writer, [{ key: address.host, parts }]);
  const tags = [
    ["d", topicOf(id, "ask")],
    ["pass", topicOf(id, writer.key)],
  ];
  putLetter(post, "ask", signed(writer, tags, content, post.written.ask?.created_at));
}

/** What a letter shows to this device's key and to its links, together. @param {Post} post @param {Letter} letter */
async function read({ writer, visiting }, letter) {
  const readers = [...visiting.links.map(linkHolder), writer];
  const parts = await Promise.all(readers.map((reader) => opened(letter, reader)));
  /** @type {Record<string, any>} */
  const said = Object.fromEntries(parts.flatMap((part) => Object.entries(part ?? {})));
  const { sight, shown, cards, invite, watch } = said;
  return { said, sight: sight ? { ...sight, shown, cards, invite, watch } : null };
}

/** The table of a rematch has the same keys and relays. @param {Post} post @param {string} id @param {boolean} isAccepted */
async function carryOver({ address, writer, visiting }, id, isAccepted) {
  if (await hasTable(id)) return;
  await changePost(id, (kept) => {
    const next = kept ?? newVisit(id, address, writer, visiting.tokens);
    if (!isAccepted || next.address.host !== address.host) return next;
    for (const token of visiting.tokens) keepKey({ id, token });
    return { ...next, goesOn: true, isForgotten: false };
  });
}

/** @param {Post} post @param {Visiting["asked"][number]} asked @param {any} given The host's answer, if it sent one. */
async function takeAnswer(post, { number, request, isAwaited }, given) {
  if (!given && !isAwaited) return true;
  const isSound = Number.isInteger(given?.status) && given.status >= 200 && isText(given.text);
  const checked =
    isSound && (await relayJob("accept_answer", { request, status: given.status, text: given.text }));
  const fault = JSON.stringify({ code: "bad_answer", message: t("relay.stage.unreadable") });
  // The page would take a 401 for the loss of its seat, and would send again after a 500.
  const status = checked && given.status < 300 ? 200 : 409;
  const answer = { number, status, text: checked || fault };
  post.visiting.answers = [...post.visiting.answers, answer].slice(-MOST_REQUESTS);
  if (status >= 300 && !isAwaited) toast(JSON.parse(answer.text).message);
  return status < 300;
}

/** Settles the requests that the host has done. Answers with those that it granted. @param {Post} post @param {Record<string, any>} said */
async function takeAnswers(post, { date, done, answers }) {
  const { visiting, written } = post;
  const granted = [];
  for (const asked of visiting.asked.filter(({ number }) => number <= done)) {
    const given = Array.isArray(answers) && answers.find((answer) => answer?.number === asked.number);
    if (await takeAnswer(post, asked, given)) granted.push(asked.request);
    visiting.asked = visiting.asked.filter((other) => other !== asked);
  }
  if (visiting.asked.length === 0 && date >= written.ask?.created_at) post.due = [];
  return granted;
}

/** @param {unknown} heard @returns {Record<string, number>} */
function peersIn(heard) {
  const entries = Object.entries(isObject(heard) ? heard : {});
  const sound = entries.filter(([key, date]) => /^[0-9a-f]{64}$/.test(key) && Number.isSafeInteger(date));
  return Object.fromEntries(sound.slice(0, MOST_PEERS));
}

/** @param {Post} post @param {Letter} letter */
export async function takeTable(post, letter) {
  const { id, visiting } = post;
  const { said, sight } = await read(post, letter);
  const table = sight && (await relayJob("accept", { table_id: id, sight }));
  if (sight && !(table?.hands_played < MOST_HANDS)) return void unreadable.set(id, letter.created_at);
  unreadable.delete(id);
  const [hadSeat, hasSeat] = [Boolean(visiting.sight?.cards), Boolean(sight?.cards)];
  Object.assign(visiting, { letter, sight, heard: peersIn(said.heard) });
  Object.assign(post, { isClosed: said.isClosed === true, touched: Date.now() });
  const granted = await takeAnswers(post, said);
  // The seat has been lost, or the game has begun without this device.
  const isTooLate = !sight && visiting.asked.some(({ request }) => routeOf(post, request) === "/join");
  if ((hadSeat && !hasSeat) || isTooLate || post.isClosed) [visiting.asked, post.due] = [[], []];
  post.goesOn = !post.isClosed && !table?.is_over && (hasSeat ? post.goesOn : post.due.length > 0);
  if (!hasSeat) return;
  visiting.handsPlayed = table.hands_played;
  if (table.finished) visiting.hands[table.hands_played - 1] ??= table.finished;
  const accepting = granted.find((request) => routeOf(post, request) === "/rematch");
  if (table.rematch && table.rematch !== id && (accepting || table.rematch !== visiting.rematch)) {
    visiting.rematch = table.rematch;
    if (accepting)
      pledge(table.rematch, 0, table.next_commitment, JSON.parse(accepting.body ?? "").randomness);
    await carryOver(post, table.rematch, Boolean(accepting));
  }
}

/** @param {Post} post @param {Letter} letter */
async function takeHand({ writer, visiting }, letter) {
  const { index, document = null } = (await opened(letter, writer)) ?? {};
  if (index !== visiting.lacks || !visiting.sight) return;
  visiting.hands[index] ??= await relayJob("accept_hand", { sight: visiting.sight, index, document });
}

/** Reads the host's letters, and asks for any hand that was finished while this device was not there. @param {Post} post @param {Letter[]} letters */
export async function catchUp(post, letters) {
  const { id, visiting } = post;
  for (const letter of letters) {
    if (wants(post, letter))
      await (tagOf(letter, "d") === topicOf(id, "hand") ? takeHand : takeTable)(post, letter);
  }
  const missing = Array.from({ length: visiting.handsPlayed }).findIndex(
    (_, index) => !visiting.hands[index],
  );
  const lacks = missing >= 0 && visiting.sight?.cards && !post.isClosed ? missing : null;
  if (lacks === visiting.lacks) return;
  visiting.lacks = lacks;
  if (visiting.sight?.cards && !post.isClosed) await writeToHost(post);
}
