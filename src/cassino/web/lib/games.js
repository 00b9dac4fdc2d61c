/** The games of this browser: their seats' tokens, how they stand, and their records. */

import { ApiError, api } from "./api.js";
import { dropIfStale, dropKeys, keys } from "./keyring.js";
import { stored } from "./storage.js";
import { onDevice } from "./transport.js";

/** @typedef {import("./types.js").Summary} Summary */
/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} token
 * @property {number} seat
 * @property {(string | null)[] | null} tokens By seat, where several people share this device.
 * @property {string | null} invite
 * @property {string[]} names
 * @property {(string | null)[]} levels
 * @property {import("./types.js").RulesChoice} rules
 * @property {string} rulesName What the person called these rules when the game began, if anything.
 * @property {string} preset
 * @property {Summary["phase"]} phase
 * @property {number[]} totals
 * @property {number[][]} sides
 * @property {"won" | "lost" | "drawn" | null} result
 * @property {number[]} winners The sides that won.
 * @property {boolean} lowestWins
 * @property {boolean} online People on other devices play in it.
 * @property {boolean} slow
 * @property {boolean} waiting It cannot go on without this device.
 * @property {string | null} rematch The table of a rematch that someone has asked for.
 * @property {boolean} rated It is of a kind that counts for the rating, if played unaided.
 * @property {boolean} hinted
 * @property {boolean} moved The person has made a move in it.
 * @property {import("#api").SetDeal | null} deal Where others have played the same cards.
 * @property {number} hands How many are finished.
 * @property {number} undos
 * @property {boolean} practice
 * @property {boolean} gone The server no longer has the table, or the seat has moved.
 * @property {number} updated Milliseconds since 1970.
 * @property {string | null} record
 * @property {number} recorded How many hands `record` holds.
 */

const MOST_GAMES = 1000;
const MOST_RECORDS = 100;
const MOST_SUMMARIES = 200;
/** How long after a game an offer of a rematch is looked for, and shown. */
const REMATCH_MS = 7 * 86_400_000;

/** @type {SavedGame} */
const BLANK = {
  id: "",
  token: "",
  seat: 0,
  tokens: null,
  invite: null,
  names: [],
  levels: [],
  rules: { preset: "strict", switches: {} },
  rulesName: "",
  preset: "strict",
  phase: "playing",
  totals: [],
  sides: [],
  result: null,
  winners: [],
  lowestWins: false,
  online: false,
  slow: false,
  waiting: false,
  rematch: null,
  rated: false,
  hinted: false,
  moved: false,
  deal: null,
  hands: 0,
  undos: 0,
  practice: false,
  gone: false,
  updated: 0,
  record: null,
  recorded: 0,
};

const saved = stored("games", 1, /** @type {SavedGame[]} */ ([]));

/** Sends `change` whenever the list does, in this tab or another. */
export const gamesEvents = new EventTarget();
const changed = () => gamesEvents.dispatchEvent(new Event("change"));
addEventListener("storage", ({ key }) => key === saved.key && changed());

/** Newest first. */
export function games() {
  return saved
    .get()
    .map((game) => ({ ...BLANK, ...game }))
    .filter(({ id, token }) => id && token);
}

/** @param {string | undefined} id */
export function findGame(id) {
  return games().find((game) => game.id === id);
}

/** Adds a game, which needs its `id`, `token` and `seat`, or changes one. @param {Partial<SavedGame> & {id: string}} changes */
export function rememberGame(changes) {
  const before = findGame(changes.id);
  const game = { ...structuredClone(BLANK), updated: Date.now(), ...before, ...changes };
  if (JSON.stringify(game) === JSON.stringify(before)) return;
  const list = [game, ...games().filter(({ id }) => id !== game.id)].sort((a, b) => b.updated - a.updated);
  /** @param {number} records */
  const keeping = (records) =>
    list
      .slice(0, MOST_GAMES)
      .map((it, index) => (index < records ? it : { ...it, record: null, recorded: 0 }));
  // When storage is full, old records make way for the tokens, which can't be fetched again.
  if (!saved.set(keeping(MOST_RECORDS))) saved.set(keeping(5));
  changed();
}

/** @param {string} id */
export function forgetGame(id) {
  saved.set(games().filter((game) => game.id !== id));
  dropKeys(id);
  onDevice?.then((device) => device.forget(id));
  changed();
}

/** @param {SavedGame} game */
export const isUnfinished = ({ phase, gone }) => phase !== "over" && !gone;

/** @param {SavedGame} game */
const mayGetRematch = ({ phase, online, gone, updated }) =>
  phase === "over" && online && !gone && Date.now() - updated < REMATCH_MS;

/** Whether anything may yet happen at its table. @param {SavedGame} game */
export const isFollowed = (game) => isUnfinished(game) || (mayGetRematch(game) && !game.rematch);

/** Whether other people wait for this person's move, or for their answer to a rematch. @param {SavedGame} game */
export function waitsForYou(game) {
  return isUnfinished(game) ? game.waiting && game.online : game.waiting && mayGetRematch(game);
}

/** Every token that may hold a seat at a table. @param {string} id */
export function tokensAt(id) {
  const game = findGame(id);
  const asked = keys().flatMap((key) => (key.id === id ? key.token : []));
  return [...new Set([game?.token, ...(game?.tokens ?? []), ...asked].flatMap((token) => token ?? []))];
}

/** The tables with a token that the list does not show: one whose answer was lost, or that another tab got. */
export function unsettled() {
  const shown = new Set(
    games().flatMap(({ id, token, tokens }) => [token, ...(tokens ?? [])].map((it) => id + it)),
  );
  return keys().flatMap(({ id, token }) => (shown.has(id + token) ? [] : id));
}

/** @param {Summary} summary */
export function noteSummary({ id, seat, seats, rules, phase, totals, sides, side, winners, ...rest }) {
  const game = findGame(id);
  if (!game) return;
  const outcome = !winners.includes(side ?? -1) ? "lost" : winners.length > 1 ? "drawn" : "won";
  const offered = rest.rematch !== null && (game.rematch ? game.waiting : !findGame(rest.rematch));
  rememberGame({
    id,
    winners,
    lowestWins: rules.lowest_wins,
    online: seats.some(({ kind, local }) => kind === "human" && !local),
    slow: rest.pace === "slow",
    waiting: phase === "over" ? offered : rest.waiting_for.some((other) => seats[other].local),
    rematch: rest.rematch,
    phase,
    totals,
    sides,
    undos: rest.undos,
    practice: rest.practice,
    hands: rest.hands_played,
    seat: game.tokens ? game.seat : (seat ?? game.seat),
    names: seats.map(({ name }) => name),
    levels: seats.map(({ level }) => level),
    preset: rules.preset,
    rules: { preset: rules.preset, switches: rules.changes },
    result: phase === "over" ? outcome : seats[seat ?? 0].resigned ? "lost" : null,
    updated: rest.updated * 1000,
  });
}

/**
 * Makes the list say which seats a table's tokens hold now.
 * @param {string} id
 * @param {{token: string, summary: Summary | null}[]} answers
 * @param {Partial<SavedGame>} [details]
 */
function settle(id, answers, details) {
  for (const { token, summary } of answers) if (!summary) dropIfStale({ id, token });
  const held = answers.flatMap(({ token, summary }) => (summary ? { token, summary } : []));
  if (held.length === 0) return void (findGame(id) && rememberGame({ id, gone: true }));
  const [{ token, summary }] = held;
  const bySeat = summary.seats.map((_, seat) => held.find((it) => it.summary.seat === seat)?.token ?? null);
  const [seat, tokens] = [summary.seat ?? 0, held.length > 1 ? bySeat : null];
  rememberGame({ ...details, id, token, seat, tokens, gone: false });
  noteSummary(summary);
  if (summary.phase === "over") dropKeys(id);
}

/** @param {string[]} ids @param {AbortSignal} [signal] @param {Partial<SavedGame>} [details] */
async function refresh(ids, signal, details) {
  const everything = [...new Set(ids)].flatMap((id) => tokensAt(id).map((token) => ({ id, token })));
  const asked = everything.slice(0, MOST_SUMMARIES).filter(({ id }) => id !== everything[MOST_SUMMARIES]?.id);
  if (asked.length === 0) return;
  const { tables, unreadable } = await api("/api/summaries", { body: { tables: asked }, signal });
  const answers = asked.map((key, index) => ({ ...key, summary: tables[index] }));
  for (const id of new Set(asked.map((key) => key.id))) {
    const own = answers.filter((answer) => answer.id === id);
    // A token that another tab has kept meanwhile would make this answer stale.
    if (!(id in unreadable) && tokensAt(id).every((token) => own.some((it) => it.token === token)))
      settle(id, own, details);
  }
}

/** Asks how the games stand. @param {AbortSignal} [signal] @param {(game: SavedGame) => boolean} [wanted] */
export function refreshGames(signal, wanted = isFollowed) {
  const ids = games().flatMap((game) => (wanted(game) ? game.id : []));
  return refresh([...unsettled(), ...ids], signal);
}

/** Asks which seats this browser holds at one table. @param {string} id @param {AbortSignal} [signal] @param {Partial<SavedGame>} [details] To keep with it. */
export async function refreshGame(id, signal, details) {
  await refresh([id], signal, details);
  return findGame(id);
}

/** The record of a game's finished hands, kept so that it outlives the table. @param {string} id @returns {Promise<string>} */
export async function recordOf(id) {
  const game = findGame(id);
  if (game?.record && (game.gone || game.recorded >= game.hands)) return game.record;
  try {
    const record = await api(`/api/tables/${encodeURIComponent(id)}/record`, { token: game?.token });
    rememberGame({ id, record, recorded: game?.hands });
    return record;
  } catch (error) {
    if (error instanceof ApiError && game?.record) return game.record;
    throw error;
  }
}
