/** One connection to a relay, on which nothing waits for ever. */

import { AbstractRelay } from "./nostr.js";

/** @typedef {import("./envelope.js").Letter} Letter */

const ANSWER_MS = 8000;
/** Some relays say OK a moment before they store. */
const STORING_MS = 500;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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
  opened = performance.now();

  /** @param {string} url @param {() => void} [onlost] */
  constructor(url, onlost = () => {}) {
    this.onlost = onlost;
    // Signatures are checked later, in turns, so that a flood cannot hold up the page.
    const unchecked = /** @type {import("nostr-tools/pure").Nostr["verifyEvent"]} */ (
      (/** @type {Letter} */ letter) => Boolean(letter)
    );
    this.relay = new AbstractRelay(url, { verifyEvent: unchecked });
    this.relay.onnotice = () => {};
    this.relay.onclose = () => this.onlost();
    // The library takes its own patience for an answer, so ours must end first.
    this.relay.baseEoseTimeout = this.relay.publishTimeout = 2 * ANSWER_MS;
  }

  open() {
    return inTime(this.relay.connect());
  }

  close() {
    this.onlost = () => {};
    this.relay.close();
  }

  /** @param {import("nostr-tools/filter").Filter[]} filters @param {(letter: Letter) => void} onevent @returns {() => void} Stops. */
  listen(filters, onevent) {
    const subscription = this.relay.subscribe(filters, { onevent, onclose: () => this.onlost() });
    return () => {
      subscription.onclose = undefined;
      subscription.close();
    };
  }

  /** Answers whether it can be read back. Rejects with the relay's reason, if that refuses it. @param {Letter} letter */
  async post(letter) {
    await inTime(this.relay.publish(letter));
    if ((await this.held([letter])).has(letter.id)) return true;
    await pause(STORING_MS);
    return (await this.held([letter])).has(letter.id);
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
