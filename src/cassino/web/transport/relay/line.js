/** One connection to a relay, on which nothing waits for ever. */

import { AbstractRelay } from "./nostr.js";

/** @typedef {import("./envelope.js").Letter} Letter */

export const ANSWER_MS = 8000;

/** A relay that is sent too large a letter may never answer. */
export class Silence extends Error {}

/** @template T @param {Promise<T>} answer @returns {Promise<T>} */
function inTime(answer) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Silence()), ANSWER_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export class Line {
  /** @param {string} url */
  constructor(url) {
    // Signatures are checked later, in turns, so that a flood cannot hold up the page.
    const unchecked = /** @type {import("nostr-tools/pure").Nostr["verifyEvent"]} */ (
      (/** @type {Letter} */ letter) => Boolean(letter)
    );
    this.relay = new AbstractRelay(url, { verifyEvent: unchecked });
    this.relay.onnotice = () => {};
    // The library takes its own patience for an answer, so ours must end first.
    this.relay.baseEoseTimeout = this.relay.publishTimeout = 2 * ANSWER_MS;
  }

  open() {
    return inTime(this.relay.connect());
  }

  close() {
    this.relay.onclose = null;
    this.relay.close();
  }

  /** Rejects with the relay's reason, if it refuses. @param {Letter} letter */
  post(letter) {
    return inTime(this.relay.publish(letter));
  }

  /** Which of these letters the relay gives back. Some say OK, and keep nothing. @param {Letter[]} letters @returns {Promise<Set<string>>} */
  held(letters) {
    const found = new Set();
    // With none to look for, it still shows that the connection is alive.
    const ids = letters.length > 0 ? letters.map(({ id }) => id) : ["0".repeat(64)];
    return inTime(
      new Promise((resolve, reject) => {
        const query = this.relay.subscribe([{ ids }], {
          onevent: ({ id }) => found.add(id),
          oneose() {
            resolve(found);
            query.close();
          },
          onclose: (reason) => reject(new Error(reason)),
        });
      }),
    );
  }
}
