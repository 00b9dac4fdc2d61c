/** Keeps the list of games in step with their tables. */

import { report } from "../kit/notices.js";
import {
  findGame,
  games,
  isFollowed,
  isUnfinished,
  loadGame,
  noteSummary,
  rememberGame,
  tokensAt,
  unlistGame,
  unsettled,
} from "../store/games.js";
import { dropIfStale, dropKeys } from "../store/keyring.js";
import { records } from "../store/records.js";
import { keepResult } from "../store/results.js";
import { api } from "./api.js";
import { ApiError } from "./request.js";
import { forgetTable, tableEvents } from "./transport.js";

/** @typedef {import("../types.js").Summary} Summary */
/** @typedef {import("../store/games.js").SavedGame} SavedGame */

const MOST_SUMMARIES = 200;

/** Its result still counts for the rating. @param {string} id */
export function forgetGame(id) {
  const game = findGame(id);
  if (game) keepResult(game);
  forgetTable(id).catch(report);
  unlistGame(id);
}

/** Lists a game that has just been dealt. One that cannot be kept is refused. @param {Partial<SavedGame> & {id: string}} game */
export async function keepNewGame(game) {
  await rememberGame(game).catch((error) => {
    forgetGame(game.id);
    throw error;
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
  const before = findGame(id);
  const wasInPlay = before && isUnfinished(before) && before.online && before.phase !== "waiting";
  if (held.length === 0)
    return void (before && rememberGame({ id, gone: true, unseen: wasInPlay ? "seat_lost" : before.unseen }));
  const lost = answers.flatMap(({ token, summary }) =>
    !summary && before?.tokens?.includes(token) ? token : [],
  );
  const lostTokens = [...(details?.lostTokens ?? before?.lostTokens ?? []), ...(wasInPlay ? lost : [])];
  const [{ token, summary }] = held;
  const bySeat = summary.seats.map((_, seat) => held.find((it) => it.summary.seat === seat)?.token ?? null);
  const [seat, tokens] = [summary.seat ?? 0, held.length > 1 ? bySeat : null];
  rememberGame({ ...details, id, token, seat, tokens, lostTokens, gone: false });
  noteSummary(summary);
  if (summary.phase === "over") dropKeys(id);
}

/** @param {string[]} ids @param {AbortSignal} [signal] @param {Partial<SavedGame>} [details] */
async function refresh(ids, signal, details) {
  await Promise.all(ids.map((id) => findGame(id) ?? loadGame(id)));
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

/** What another device has sent is listed, and its finished hands kept, whichever page is open. @param {string} id */
async function keepUp(id) {
  if (location.hash === `#/table/${id}`) return; // That page does both.
  const game = await refreshGame(id);
  if (game && game.hands > game.recorded) await recordOf(id);
}

tableEvents.addEventListener("change", (event) => keepUp(Object(event).detail).catch(() => {}));

/** The record of a game's finished hands, kept so that it outlives the table. @param {string} id @returns {Promise<string>} */
export async function recordOf(id) {
  const game = await loadGame(id);
  const kept = records.get(id);
  if (kept && game && (game.gone || kept.updated === game.updated)) return kept.text;
  try {
    const text = await api(`/api/tables/${encodeURIComponent(id)}/record`, { token: game?.token });
    if (!game || !findGame(id)) return text;
    records.set(id, { text, hands: game.hands, updated: game.updated });
    rememberGame({ id, recorded: game.hands });
    return text;
  } catch (error) {
    if (error instanceof ApiError && kept) return kept.text;
    throw error;
  }
}
