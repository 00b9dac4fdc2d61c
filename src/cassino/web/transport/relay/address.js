/** Where a table's host is reached: its public key and its relays, as the one word that a link carries. */

import { fromBase64, toBase64 } from "./envelope.js";
import { bytesToHex, hexToBytes } from "./nostr.js";
import { MOST_RELAYS } from "./trial.js";

/** @typedef {{host: string, relays: string[]}} Address */

const KEY_BYTES = 32;
const LONGEST_URL = 100;
const SECURE = "wss://";
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** A link must not make a phone call anything but a relay on the internet. @param {string} text @param {string} [siteHost] */
export function isRelay(text, siteHost = location.hostname) {
  try {
    const { protocol, hostname, username, hash } = new URL(text);
    const allowed = LOOPBACK.test(hostname) ? LOOPBACK.test(siteHost) : protocol === "wss:";
    return allowed && /^wss?:\/\/[!-~]+$/.test(text) && text.length <= LONGEST_URL && !username && !hash;
  } catch {
    return false;
  }
}

/** The key comes last, so that a link which was cut short names no relay. @param {Address} address */
export function writeAddress({ host, relays }) {
  const names = relays.map((url) => (url.startsWith(SECURE) ? url.slice(SECURE.length) : url));
  const bytes = Uint8Array.of(...new TextEncoder().encode(`${names.join(" ")}\n`), ...hexToBytes(host));
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} word @param {string} [siteHost] @returns {Address | null} */
export function readAddress(word, siteHost) {
  if (!/^[\w-]{44,640}$/.test(word) || word.length % 4 === 1) return null;
  const bytes = fromBase64(word.replaceAll("-", "+").replaceAll("_", "/"));
  const text = new TextDecoder().decode(bytes.subarray(0, -KEY_BYTES));
  const names = text.slice(0, -1).split(" ");
  const relays = [...new Set(names.map((name) => (name.includes("://") ? name : SECURE + name)))];
  const sound = text.endsWith("\n") && relays.every((url) => isRelay(url, siteHost));
  return sound && relays.length <= MOST_RELAYS ? { host: bytesToHex(bytes.slice(-KEY_BYTES)), relays } : null;
}
