/** What one relay sends, on its way in. Checking a signature is slow, so it comes last, and in short turns. */

import { KIND, LONGEST_LETTER } from "./envelope.js";
import { verifyEvent } from "./nostr.js";

/** @typedef {import("./envelope.js").Letter} Letter */
/**
 * @typedef {object} Reader
 * @property {(letter: Letter) => boolean} wants Whether it would be news, if it were genuine.
 * @property {(letter: Letter) => void} take
 */

const MOST_WAITING = 1000;
const MOST_TAGS = 8;
const TURN_MS = 10;

/** @param {Letter} letter */
function isLetter({ kind, content, tags, pubkey, created_at }) {
  const isShort = (/** @type {unknown} */ text) => typeof text === "string" && text.length <= 64;
  return (
    kind === KIND &&
    Number.isSafeInteger(created_at) &&
    isShort(pubkey) &&
    typeof content === "string" &&
    content.length < LONGEST_LETTER &&
    Array.isArray(tags) &&
    tags.length <= MOST_TAGS &&
    tags.every((tag) => Array.isArray(tag) && tag.length === 2 && tag.every(isShort))
  );
}

/**
 * Answers with the function that takes each event.
 * @param {Reader} reader
 * @param {() => void} askAgain Called when a flood has passed, in which something true may have been dropped.
 */
export function createInbox(reader, askAgain) {
  /** @type {Letter[]} */
  const waiting = [];
  let isDue = false;
  let overflowed = false;

  function takeTurn() {
    const end = performance.now() + TURN_MS;
    while (performance.now() < end) {
      const letter = waiting.shift();
      if (letter && reader.wants(letter) && verifyEvent(letter)) reader.take(letter);
      if (!letter) break;
    }
    isDue = waiting.length > 0;
    if (isDue) setTimeout(takeTurn);
    else if (overflowed) askAgain();
    overflowed &&= isDue;
  }

  return (/** @type {Letter} */ event) => {
    if (!isLetter(event) || !reader.wants(event)) return;
    const { id, pubkey, created_at, kind, tags, content, sig } = event;
    if (waiting.length < MOST_WAITING) waiting.push({ id, pubkey, created_at, kind, tags, content, sig });
    else overflowed = true;
    if (!isDue) setTimeout(takeTurn);
    isDue = true;
  };
}
