/** This device at one table: the latest state, and the requests that change it. */

import { ApiError, api } from "../lib/api.js";
import { noteSummary, recordOf, rememberGame } from "../lib/games.js";
import { connect } from "./connection.js";
import { pledge } from "./pledges.js";

/** @typedef {import("../lib/types.js").GameState} GameState */
/** @typedef {Awaited<ReturnType<typeof openSession>>} Session */

const RESENDS = 3;
const RESEND_MS = 700;

/**
 * @param {import("../lib/games.js").SavedGame} game
 * @param {AbortSignal} signal
 */
export async function openSession(game, signal) {
  const path = /** @type {const} */ (`/api/tables/${game.id}`);
  const stateFor = async (/** @type {string} */ token) =>
    /** @type {GameState} */ (await api(path, { token, signal }));
  const session = {
    game,
    token: game.token,
    state: await stateFor(game.token),
    status: /** @type {import("./connection.js").Status} */ ("live"),
    /** Called after each change of `state` or `status`. */
    onchange() {},
    ask,
    act,
    play,
    randomness,
    sitAs,
  };
  let disconnect = () => {};
  let recorded = game.recorded;
  let noted = "";

  /** @param {GameState} state */
  function receive(state) {
    const otherSeat = game.tokens && game.tokens[state.seat] !== session.token;
    if (state.version < session.state.version || otherSeat) return;
    session.state = state;
    const standing = JSON.stringify([
      state.phase,
      state.seat,
      state.hands_played,
      state.undos,
      state.seats.map(({ name }) => name),
    ]);
    if (standing !== noted) noteSummary(state);
    noted = standing;
    if (state.hands_played > recorded) {
      recorded = state.hands_played;
      // If this fails, the record is fetched when it is next needed.
      recordOf(game.id).catch(() => {});
    }
    session.onchange();
  }

  /** Fetches the state. A failure is no news: the banner already tells of it. */
  function refresh() {
    stateFor(session.token).then(receive, () => {});
  }

  function listen() {
    disconnect();
    disconnect = connect({
      id: game.id,
      token: session.token,
      onmessage(message) {
        if (message.type === "state") receive(message);
        if (message.type !== "presence") return;
        const seats = session.state.seats.map((seat, index) => ({ ...seat, ...message.seats[index] }));
        receive({ ...session.state, seats });
      },
      onstatus(status) {
        // Where sockets are blocked altogether, this keeps the game going.
        if (status === "lost") refresh();
        if (status === session.status) return;
        if (status === "gone") rememberGame({ id: game.id, gone: true });
        session.status = status;
        session.onchange();
      },
    });
  }

  /** @template {string} Route @param {Route} route @param {unknown} [body] @param {string} [method] */
  function ask(route, body = {}, method = "POST") {
    const answer = api(path + route, { token: session.token, body, method, signal });
    return /** @type {Promise<import("#api").AnswerTo<`/api/tables/id${Route}`, object>>} */ (answer);
  }

  /** Makes a request that is answered with the state. @param {string} route @param {unknown} [body] @param {string} [method] */
  async function act(route, body, method) {
    receive(/** @type {GameState} */ (await ask(route, body, method)));
  }

  /** Sending a move twice is harmless, so one that may have been lost is sent again. @param {string} move */
  async function play(move) {
    const body = { move, version: session.state.version };
    for (let tries = 1; ; tries++) {
      try {
        return await act("/moves", body);
      } catch (error) {
        const lost = error instanceof ApiError && (error.status === 0 || error.status >= 500);
        if (error instanceof ApiError && error.status === 409) refresh();
        if (!lost || tries > RESENDS) throw error;
        await new Promise((resolve) => setTimeout(resolve, RESEND_MS * tries));
      }
    }
  }

  /** This browser's share of the next shuffle. */
  function randomness() {
    return pledge(game.id, session.state.hands_played, session.state.next_commitment ?? "");
  }

  /** Looks from another seat of this device. @param {number} seat */
  async function sitAs(seat) {
    const token = game.tokens?.[seat] ?? session.token;
    const state = await stateFor(token);
    session.token = token;
    listen();
    // The other seat's socket may have brought a newer version meanwhile; the new socket will bring it again.
    session.state = state;
    receive(state);
  }

  signal.throwIfAborted();
  signal.addEventListener("abort", () => disconnect());
  listen();
  receive(session.state);
  return session;
}
