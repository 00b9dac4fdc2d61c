/** The games of this browser: their seats' tokens, how they stand, and their records. */

import { ApiError, api } from "./api.js";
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
  hands: 0,
  undos: 0,
  practice: false,
  gone: false,
  updated: 0,
  record: null,
  recorded: 0,
};

const saved = stored("games", 1, /** @type {SavedGame[]} */ ([]));

/** Newest first. */
export function games() {
  return saved
    .get()
    .map((game) => ({ ...BLANK, ...game }))
    .filter(({ id, token }) => id && token);
}

/** @param {string} id */
export function findGame(id) {
  return games().find((game) => game.id === id);
}

/** Adds a game, which needs its `id`, `token` and `seat`, or changes one. @param {Partial<SavedGame> & {id: string}} changes */
export function rememberGame(changes) {
  const game = {
    ...structuredClone(BLANK),
    updated: Date.now(),
    ...findGame(changes.id),
    ...changes,
  };
  const list = [game, ...games().filter(({ id }) => id !== game.id)].sort((a, b) => b.updated - a.updated);
  /** @param {number} records */
  const keeping = (records) =>
    list
      .slice(0, MOST_GAMES)
      .map((it, index) => (index < records ? it : { ...it, record: null, recorded: 0 }));
  // When storage is full, old records make way for the tokens, which can't be fetched again.
  if (!saved.set(keeping(MOST_RECORDS))) saved.set(keeping(5));
}

/** @param {string} id */
export function forgetGame(id) {
  saved.set(games().filter((game) => game.id !== id));
  onDevice?.then((device) => device.forget(id));
}

/** @param {Summary} summary */
export function noteSummary({ id, seat, seats, rules, phase, totals, sides, side, winners, ...rest }) {
  const game = findGame(id);
  if (!game) return;
  const outcome = !winners.includes(side ?? -1) ? "lost" : winners.length > 1 ? "drawn" : "won";
  rememberGame({
    id,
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
    result: phase === "over" ? outcome : null,
    updated: rest.updated * 1000,
  });
}

/** Asks the server how the unfinished games stand. @param {AbortSignal} signal */
export async function refreshGames(signal) {
  const open = games().filter(({ phase, gone }) => phase !== "over" && !gone);
  const asked = open.slice(0, MOST_SUMMARIES).map(({ id, token }) => ({ id, token }));
  if (asked.length === 0) return;
  const { tables, unreadable } = await api("/api/summaries", { body: { tables: asked }, signal });
  for (const [index, summary] of tables.entries()) {
    if (asked[index].id in unreadable) continue;
    if (!summary) rememberGame({ id: asked[index].id, gone: true });
    else if (summary.updated * 1000 !== open[index].updated) noteSummary(summary);
  }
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
