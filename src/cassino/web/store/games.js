/** The games of this browser: their seats' tokens, how they stand, and their records. */

import { dropKeys, keys } from "./keyring.js";
import { stored } from "./storage.js";

/** @typedef {import("../types.js").Summary} Summary */
/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} token
 * @property {number} seat
 * @property {(string | null)[] | null} tokens By seat, where several people share this device.
 * @property {string | null} invite
 * @property {string[]} names
 * @property {(string | null)[]} levels
 * @property {import("../types.js").RulesChoice} rules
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
export function unlistGame(id) {
  saved.set(games().filter((game) => game.id !== id));
  dropKeys(id);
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
