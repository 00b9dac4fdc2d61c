/** Asking a club as its member. Each answer keeps the membership, and the list of games, in step. */

import { findGame } from "../store/games.js";
import { keepKey } from "../store/keyring.js";
import { memberships } from "../store/memberships.js";
import { isSame } from "../store/shapes.js";
import { api } from "./api.js";
import { refreshGame } from "./game-sync.js";
import { ApiError } from "./request.js";

/** @typedef {import("#api").ClubPage} Club */

/** Whether an error says that the club is closed, or that this browser is no longer in it. @param {unknown} error */
export const isOutOfClub = (error) =>
  error instanceof ApiError && ["no_club", "not_a_member"].includes(error.code);

/**
 * @param {string} id
 * @param {string} [path] After the club's own.
 * @param {{method?: string, body?: object, signal?: AbortSignal}} [request]
 * @returns {Promise<any>}
 */
export function askClub(id, path = "", request = {}) {
  /** @type {string} */
  const address = `/api/clubs/${encodeURIComponent(id)}${path}`;
  return api(address, { ...request, token: memberships.get(id)?.token });
}

/** Puts one of a member's games in this browser's list. @param {import("#api").OwnGame} game */
export async function listClubGame({ id, token }) {
  if (findGame(id)?.token === token) return;
  keepKey({ id, token });
  await refreshGame(id);
}

/** Answers with a game that has begun since this browser last heard, if there is one. @param {Club} club */
export async function noteClub(club) {
  const before = memberships.get(club.id);
  if (!before) return;
  const playing = club.games.filter(({ is_over }) => !is_over);
  const begun = playing.filter(({ id }) => !before.told.includes(id));
  await Promise.all(begun.map(listClubGame));
  const { tournament } = club;
  const isEntered = tournament?.places.some(
    ({ member, has_withdrawn }) => member === club.you && !has_withdrawn,
  );
  const expectant =
    club.open_tables.some(({ seat }) => seat !== null) || Boolean(isEntered && tournament?.phase !== "over");
  const after = { ...before, title: club.title, expectant, told: playing.map(({ id }) => id) };
  if (!isSame(before, after)) memberships.set(club.id, after);
  return begun[0];
}
