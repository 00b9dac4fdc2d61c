/** Asking for a seat, so that every tab and every retry of this browser asks for the same one. */

import { sha256 } from "../../kit/sha256.js";
import { keepKey } from "../../store/keyring.js";
import { randomHex } from "../../store/pledges.js";
import { stored } from "../../store/storage.js";
import { refreshGame } from "../../transport/game-sync.js";

const secret = stored("browser-secret", 1, "");

/** For when a page that offers a seat opens, which is long before two tabs could race to make the secret. */
export function prepareToAsk() {
  if (!secret.get()) secret.set(randomHex());
}

/** A secret of this browser's, the same each time. @param {string} id @param {string} purpose */
export const keyFor = (id, purpose) => sha256(`${secret.get()} ${id} ${purpose}`).slice(0, 40);

/**
 * @param {string} id
 * @param {string} purpose The same purpose always gives the same token.
 * @param {(token: string) => Promise<unknown>} request
 * @param {Partial<import("../../store/games.js").SavedGame>} [details]
 */
export async function askForSeat(id, purpose, request, details) {
  const token = keyFor(id, purpose);
  keepKey({ id, token });
  await request(token);
  return refreshGame(id, undefined, details);
}
