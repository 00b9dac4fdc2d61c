/**
 * Letters as Nostr events: signed by their writer, with each part encrypted to its readers by NIP-44.
 * A part that several may read is encrypted once, under a new key that each is sent. So one post serves a table.
 */

import { sha256 } from "../../kit/sha256.js";
import {
  bytesToHex,
  decrypt,
  encrypt,
  finalizeEvent,
  generateSecretKey,
  getConversationKey,
  getPublicKey,
  hexToBytes,
} from "./nostr.js";

/** @typedef {import("nostr-tools/pure").Event} Letter */
/** @typedef {{secret: string, key: string}} Writer A secret key and its public key, in hex. */
/** @typedef {{key: string, parts: object[]}} Addressee */

/** NIP-78's, for an app's own data. A relay keeps only the newest of each writer and topic. */
export const KIND = 30078;
export const LONGEST_LETTER = 16_000;
export const LASTS_SECONDS = 30 * 86_400;
/** Relays refuse what is dated ahead of their clocks, and a phone's may be hours out. */
const BACKDATED_SECONDS = 86_400;
const MOST_INFLATED_BYTES = 64_000;
const MOST_NESTING = 16;
const MOST_PARTS = 4;
const MOST_REMEMBERED_KEYS = 100;

/** @returns {Writer} */
export function newWriter() {
  const secret = generateSecretKey();
  return { secret: bytesToHex(secret), key: getPublicKey(secret) };
}

/** The keys of all who hold a link, from the digest of its secret, which is what the table knows. @param {string} digest Base64. @returns {Writer} */
export function linkHolder(digest) {
  const secret = fromBase64(digest);
  return { secret: bytesToHex(secret), key: getPublicKey(secret) };
}

/** @param {string} secret */
export const digestOf = (secret) => toBase64(hexToBytes(sha256(secret)));

/** A word that only those who know the table's id can work out. @param {string} id @param {string} purpose */
export const topicOf = (id, purpose) => sha256(`cassino ${id} ${purpose}`).slice(0, 32);

/** @param {Letter} letter @param {string} name */
export const tagOf = ({ tags }, name) => tags.find((tag) => tag[0] === name)?.[1];

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @type {Map<string, Uint8Array>} */
const conversations = new Map();

/** @param {string} secret @param {string} key */
function conversation(secret, key) {
  const found = conversations.get(secret + key) ?? getConversationKey(hexToBytes(secret), key);
  if (conversations.size > MOST_REMEMBERED_KEYS) conversations.clear();
  conversations.set(secret + key, found);
  return found;
}

/** An object or a list, as JSON or, if that is shorter, deflated. @param {unknown} value @param {Uint8Array} key */
async function locked(value, key) {
  const text = JSON.stringify(value);
  const plain = new Blob([text]);
  const stream = plain.stream().pipeThrough(new CompressionStream("deflate"));
  const packed = toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
  return encrypt(packed.length < plain.size ? packed : text, key);
}

/** @param {number} levels @param {unknown} value @returns {boolean} */
function isDeeperThan(levels, value) {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

/** @param {string} base64 */
async function inflated(base64) {
  const packed = new Blob([fromBase64(base64)]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > MOST_INFLATED_BYTES) throw new RangeError("The letter is too large.");
    pieces.push(piece.value);
  }
  return new Blob(pieces).text();
}

/** @param {string} piece @param {Uint8Array} key */
async function unlocked(piece, key) {
  const text = decrypt(piece, key);
  const value = JSON.parse(/^[[{]/.test(text) ? text : await inflated(text));
  if (isDeeperThan(MOST_NESTING, value)) throw new RangeError("The letter is nested too deeply.");
  return value;
}

/**
 * Its date rises strictly, whatever the clock does, since that is how relays and readers know the newest.
 * @param {Writer} writer
 * @param {string[][]} tags
 * @param {string} content
 * @param {number} [after] The date of the letter that it replaces.
 * @returns {Letter}
 */
export function signed(writer, tags, content, after = 0, lasts = LASTS_SECONDS) {
  const now = Math.floor(Date.now() / 1000);
  const created_at = Math.max(after + 1, now - BACKDATED_SECONDS);
  const expiring = [...tags, ["expiration", String(now + lasts)]];
  return finalizeEvent({ kind: KIND, created_at, tags: expiring, content }, hexToBytes(writer.secret));
}

/** A letter's content. @param {Writer} writer @param {Addressee[]} addressees */
export async function sealed(writer, addressees) {
  const texts = addressees.flatMap(({ parts }) => parts.map((part) => JSON.stringify(part)));
  const shared = [...new Set(texts.filter((text, index) => texts.indexOf(text) !== index))];
  const keys = shared.map(() => generateSecretKey());
  const forSeveral = shared.map((text, index) => locked(JSON.parse(text), keys[index]));
  const forOne = addressees.map(({ key, parts }) => {
    const listed = parts.map((part) => {
      const index = shared.indexOf(JSON.stringify(part));
      return index < 0 ? part : [index, toBase64(keys[index])];
    });
    return locked(listed, conversation(writer.secret, key));
  });
  return (await Promise.all([...forSeveral, ...forOne])).join(" ");
}

/**
 * All that a letter holds for a reader, as one object. It is null if nothing there is theirs, and sound.
 * @param {Letter} letter
 * @param {Writer} reader
 * @returns {Promise<Record<string, any> | null>}
 */
export async function opened({ content, pubkey }, reader) {
  const pieces = content.split(" ");
  const key = conversation(reader.secret, pubkey);
  /** @param {string} piece */
  async function read(piece) {
    const parts = [];
    for (const part of (await unlocked(piece, key)).slice(0, MOST_PARTS))
      parts.push(Array.isArray(part) ? await unlocked(pieces[part[0]], fromBase64(part[1])) : part);
    return Object.fromEntries(parts.flatMap(Object.entries));
  }
  for (const piece of pieces) {
    const found = await read(piece).catch(() => null);
    if (found) return found;
  }
  return null;
}
