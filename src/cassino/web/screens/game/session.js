/** This device at one table: the latest state, and the requests that change it. */

import { pledge } from "../../store/pledges.js";
import { api } from "../../transport/api.js";
import { connect } from "../../transport/transport.js";
import { keepListed } from "./listing.js";

/** @typedef {import("../../types.js").GameState} GameState */
/** @typedef {import("../../store/games.js").SavedGame} SavedGame */

/** @param {string} id @param {string} token @param {AbortSignal} signal */
const fetchState = async (id, token, signal) =>
  /** @type {GameState} */ (await api(`/api/tables/${id}`, { token, signal }));

/** Sends `change` after each change of `state`, `status` or `delivery`. */
export class Session extends EventTarget {
  /** @type {import("../../transport/request.js").Status} */
  status = "live";
  /** @type {import("../../transport/request.js").Delivery} */
  delivery = null;
  #disconnect = () => {};

  /** @param {SavedGame} game @param {GameState} state @param {AbortSignal} signal */
  constructor(game, state, signal) {
    super();
    this.game = game;
    this.token = game.token;
    this.state = state;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#disconnect());
    this.#listen();
  }

  /** @template {string} Route @param {Route} route @param {unknown} [body] @param {string} [method] */
  ask(route, body = {}, method = "POST", token = this.token) {
    const answer = api(`/api/tables/${this.game.id}`.concat(route), {
      token,
      body,
      method,
      signal: this.signal,
    });
    return /** @type {Promise<import("#api").AnswerTo<`/api/tables/id${Route}`, object>>} */ (answer);
  }

  /** Makes a request that is answered with the state. @param {string} route @param {unknown} [body] @param {string} [method] */
  async act(route, body, method) {
    this.#receive(/** @type {GameState} */ (await this.ask(route, body, method)));
  }

  /** The same for any seat of this device, without looking at its cards. @param {number} seat @param {string} route @param {unknown} [body] @param {string} [method] */
  async actFor(seat, route, body, method) {
    if (seat === this.state.seat) return this.act(route, body, method);
    await this.ask(route, body, method, this.#tokenOf(seat));
    await this.refresh();
  }

  /** Fetches the state. A failure is no news: the banner already tells of it. */
  refresh() {
    return fetchState(this.game.id, this.token, this.signal).then(
      (state) => this.#receive(state),
      () => {},
    );
  }

  /** This browser's share of the next shuffle. */
  randomness() {
    return pledge(this.game.id, this.state.hands_played, this.state.next_commitment ?? "");
  }

  /** Looks from another seat of this device. @param {number} seat */
  async sitAs(seat) {
    const token = this.#tokenOf(seat);
    const state = await fetchState(this.game.id, token, this.signal);
    this.token = token;
    this.#listen();
    // The other seat's socket may have brought a newer version meanwhile; the new socket will bring it again.
    this.state = state;
    this.#receive(state);
  }

  /** @param {number} seat */
  #tokenOf(seat) {
    return this.game.tokens?.[seat] ?? this.token;
  }

  /** @param {GameState} state */
  #receive(state) {
    const otherSeats = this.state.phase !== "waiting" && state.seat !== this.state.seat;
    if (state.version < this.state.version || otherSeats || this.signal.aborted) return;
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }

  #listen() {
    this.#disconnect();
    this.delivery = null;
    this.#disconnect = connect({
      id: this.game.id,
      token: this.token,
      onmessage: (message) => {
        if (message.type === "state") this.#receive(message);
        if (message.type === "delivery") {
          this.delivery = message.stage;
          this.dispatchEvent(new Event("change"));
        }
        if (message.type !== "presence") return;
        const seats = this.state.seats.map((seat, index) => ({ ...seat, ...message.seats[index] }));
        this.#receive({ ...this.state, seats, watched: message.watched });
      },
      onstatus: (status) => {
        // Where sockets are blocked altogether, this keeps the game going.
        if (status === "lost") this.refresh();
        if (status === this.status) return;
        this.status = status;
        this.dispatchEvent(new Event("change"));
      },
    });
  }
}

/** @param {SavedGame} game @param {AbortSignal} signal */
export async function openSession(game, signal) {
  const state = await fetchState(game.id, game.token, signal);
  signal.throwIfAborted();
  const session = new Session(game, state, signal);
  keepListed(session);
  return session;
}
