/** One relay, for as long as it is needed: it is kept connected, listened to, and holding our newest letters. */

import { createInbox } from "./inbox.js";
import { Line, pause, Silence } from "./line.js";

/** @typedef {import("./envelope.js").Letter} Letter */
/** @typedef {import("nostr-tools/filter").Filter} Filter */
/** @typedef {{offers: number, isOnItsWay: boolean}} Delivery */
/**
 * @typedef {object} Office
 * @property {(letter: Letter) => boolean} isHeld By any relay.
 * @property {() => void} onchange This mailbox is in another state, or holds other letters.
 */

/** How often the relay is asked whether it still has our letters, which also finds a dead connection. */
const CHECK_MS = 15_000;
/** Another tab's time to post what it has written. */
const OTHER_TAB_MS = 3000;
/** What one relay refuses is offered this often, if another holds it. The reader may reach only this one. */
const MOST_OFFERS = 3;
/** After a refusal. At six posts a minute, some relays count each try within ten seconds against the next. */
const REST_MS = 11_000;
const LONGEST_REST_MS = 65_000;

/** @param {number} failures */
const backoff = (failures) => (failures > 12 ? 30_000 : Math.min(8000, 500 * 2 ** failures));

export class Mailbox {
  /** "down" lasts until it is "up" again. @type {"connecting" | "up" | "down"} */
  state = "connecting";
  /** The ids of the letters that it was seen to keep. @type {Set<string>} */
  held = new Set();
  /** @type {Letter[]} */
  #letters = [];
  /** @type {Filter[]} */
  #filters = [];
  /** On this connection, by id. @type {Map<string, Delivery>} */
  #deliveries = new Map();
  /** @type {Line | undefined} */
  #line;
  #stopListening = () => {};
  #failures = 0;
  #refusals = 0;
  #restsUntil = 0;
  #timer = 0;

  /** @param {string} url @param {import("./inbox.js").Reader & Office} office */
  constructor(url, office) {
    this.url = url;
    this.office = office;
    this.inbox = createInbox(office, () => this.#listen());
    this.connect();
  }

  /** Anew, since a phone that wakes cannot know whether its connection survived. */
  async connect() {
    this.close();
    const line = new Line(this.url, () => this.#fail(line));
    this.#line = line;
    try {
      await line.open();
    } catch {
      return this.#fail(line);
    }
    if (line !== this.#line) return;
    this.state = "up";
    this.#listen();
    this.office.onchange();
    this.#check();
  }

  close() {
    clearTimeout(this.#timer);
    const line = this.#line;
    this.#line = undefined;
    line?.close();
    this.#stopListening = () => {};
    this.#deliveries = new Map();
    if (this.state === "up") this.state = "connecting";
  }

  /**
   * @param {Filter[]} filters What to listen for.
   * @param {Letter[]} letters All that the relay should hold.
   * @param {Letter[]} written Those that this tab has just written. Others may be there already.
   */
  use(filters, letters, written) {
    const fresh = letters.filter(({ id }) => !this.#letters.some((old) => old.id === id));
    const isOtherMail = JSON.stringify(filters) !== JSON.stringify(this.#filters);
    [this.#filters, this.#letters] = [filters, letters];
    for (const id of [...this.held, ...this.#deliveries.keys()]) {
      if (!this.#isDue(id)) [this.held, this.#deliveries].map((kept) => kept.delete(id));
    }
    if (isOtherMail) this.#listen();
    for (const letter of fresh) {
      if (written.some(({ id }) => id === letter.id)) this.#deliver(letter);
      else this.checkIn(OTHER_TAB_MS);
    }
  }

  /** @param {number} ms */
  checkIn(ms) {
    if (this.state !== "up") return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), ms);
  }

  /** @param {string} id */
  #isDue(id) {
    return this.#letters.some((letter) => letter.id === id);
  }

  /** It asks for everything, and never only for what is new: the writers' clocks are not ours. */
  #listen() {
    if (this.state !== "up" || !this.#line) return;
    this.#stopListening();
    if (this.#filters.length > 0) this.#stopListening = this.#line.listen(this.#filters, this.inbox);
  }

  /** @param {Line} line */
  #fail(line) {
    if (line !== this.#line) return;
    this.close();
    this.state = "down";
    this.held.clear();
    this.#timer = setTimeout(() => this.connect(), backoff(this.#failures++) * (0.5 + Math.random() / 2));
    this.office.onchange();
  }

  async #check() {
    const [line, letters, began] = [this.#line, this.#letters, performance.now()];
    if (!line) return;
    this.checkIn(CHECK_MS);
    const settled = letters.filter(({ id }) => !this.#deliveries.get(id)?.isOnItsWay);
    const found = await line.held(settled).catch(() => this.#fail(line));
    if (!found || line !== this.#line) return;
    if (began - line.opened > CHECK_MS / 2) this.#failures = 0;
    for (const { id } of settled) found.has(id) ? this.held.add(id) : this.held.delete(id);
    for (const letter of settled) if (!found.has(letter.id)) this.#deliver(letter);
    this.office.onchange();
  }

  /** Answers whether it was kept. @param {Line} line @param {Letter} letter @param {Delivery} delivery */
  async #offer(line, letter, delivery) {
    delivery.offers++;
    try {
      const isKept = await line.post(letter);
      this.#refusals = 0;
      // One that says OK and keeps nothing gains nothing from being asked again.
      delivery.offers = Math.max(delivery.offers, MOST_OFFERS - Number(isKept));
      return isKept;
    } catch (error) {
      if (error instanceof Silence || line !== this.#line) return false;
      this.#restsUntil = performance.now() + Math.min(LONGEST_REST_MS, REST_MS * 2 ** this.#refusals++);
      return false;
    }
  }

  /** Until it is kept, or replaced by a newer one. @param {Letter} letter */
  async #deliver(letter) {
    const line = this.#line;
    const delivery = this.#deliveries.get(letter.id) ?? { offers: 0, isOnItsWay: false };
    if (!line || this.state !== "up" || delivery.isOnItsWay) return;
    this.#deliveries.set(letter.id, delivery);
    delivery.isOnItsWay = true;
    const isWorthIt = () => delivery.offers < MOST_OFFERS || !this.office.isHeld(letter);
    for (let failures = 0; line === this.#line && this.#isDue(letter.id) && isWorthIt(); ) {
      const rest = this.#restsUntil - performance.now();
      if (rest > 0) await pause(rest);
      else if (!(await this.#offer(line, letter, delivery))) await pause(backoff(++failures));
      else if (line === this.#line) {
        this.held.add(letter.id);
        break;
      }
    }
    delivery.isOnItsWay = false;
    this.office.onchange();
  }
}
