/** This device at one table: the latest state, and the requests that change it. */

import { t } from "../../kit/words.js";
import { noteSummary, rememberGame } from "../../store/games.js";
import { noteHand } from "../../store/hands.js";
import { pledge } from "../../store/pledges.js";
import { api } from "../../transport/api.js";
import { connect } from "../../transport/connection.js";
import { recordOf } from "../../transport/game-sync.js";
import { ApiError } from "../../transport/request.js";

/** @typedef {import("../../types.js").GameState} GameState */
/** @typedef {Awaited<ReturnType<typeof openSession>>} Session */

const RESENDS = 3;
const RESEND_MS = 700;
/** A move that has had no answer for this long is sent again. */
const HANGING_MS = 5000;

/** @param {number} ms @param {unknown} value */
const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

/**
 * @param {import("../../store/games.js").SavedGame} game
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
    status: /** @type {import("../../transport/request.js").Status} */ ("live"),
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
  const news = new EventTarget();

  /** @param {GameState} state */
  function receive(state) {
    const moved = session.state.phase !== "waiting" && state.seat !== session.state.seat;
    if (state.version < session.state.version || moved || signal.aborted) return;
    session.state = state;
    news.dispatchEvent(new Event("state"));
    const standing = JSON.stringify([
      state.phase,
      state.seat,
      state.hands_played,
      state.undos,
      state.rematch,
      state.seats.some(({ kind, local }) => kind === "human" && !local) && state.waiting_for,
      state.seats[state.seat].resigned,
      state.seats.map(({ name }) => name),
    ]);
    if (standing !== noted) noteSummary(state);
    noted = standing;
    if (state.result && !state.practice && !game.tokens && !state.rules.lowest_wins)
      noteHand(game.id, state.result, state.side);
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
        receive({ ...session.state, seats, watched: message.watched });
      },
      onstatus(status) {
        // Where sockets are blocked altogether, this keeps the game going.
        if (status === "lost") refresh();
        if (status === session.status) return;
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

  /**
   * Ends when the move is seen to be made, in its answer or by the socket. Sending it twice is harmless, so one
   * that hangs, or may have been lost, is sent again.
   * @param {string} move
   */
  async function play(move) {
    const { version, history, hand_index } = session.state;
    const sending = new AbortController();
    const overtaken = new Promise((resolve) => {
      const look = ({ state } = session) =>
        (state.history.length > history.length && !state.history[history.length].refused) ||
        state.hand_index !== hand_index ||
        state.phase !== "playing";
      news.addEventListener("state", () => look() && resolve(true), { signal: sending.signal });
    });
    /** @param {unknown} error */
    const unlessLost = (error) => {
      if (error instanceof ApiError && (error.status === 0 || error.status >= 500))
        return after(RESEND_MS, error);
      if (error instanceof ApiError && error.status === 409) refresh();
      throw error;
    };
    try {
      let outcome;
      for (let tries = 0; tries <= RESENDS && outcome !== true; tries++) {
        const answered = act("/moves", { move, version }).then(() => true, unlessLost);
        const hung = after(HANGING_MS, new ApiError("offline", t("app.offline"), 0));
        outcome = await Promise.race([overtaken, answered, hung]);
      }
      if (outcome !== true) throw outcome;
      rememberGame({ id: game.id, moved: true });
    } finally {
      sending.abort();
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
