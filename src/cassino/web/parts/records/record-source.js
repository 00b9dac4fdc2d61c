/** The record that a replay or a review shows: a game of this browser, a file, or one hand from a link. */

import { replacePath, secretIn } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { findGame } from "../../store/games.js";
import { stored } from "../../store/storage.js";
import { displayNames } from "../../table/seats/naming.js";
import { api } from "../../transport/api.js";
import { recordOf } from "../../transport/game-sync.js";

/** The record last opened from a file, and the id that stands for it in an address. */
export const openedRecord = stored("opened-record", 1, "");
export const FILE = "file";

/** @typedef {Awaited<ReturnType<typeof recordSource>>} RecordSource */

/** A hand as a code for a link. @param {string} record @param {number} hand @param {AbortSignal} [signal] */
export async function packed(record, hand, signal) {
  return (await api("/api/replay/pack", { body: { record, hand }, signal })).code;
}

/** @param {string} id @param {URLSearchParams} query @param {AbortSignal} signal */
export async function recordSource(id, query, signal) {
  const game = findGame(id);
  const code = game ? "" : secretIn(query.get("code") ?? "");
  const unpacked = code && (await api("/api/replay/unpack", { body: { code }, signal })).record;
  const record = game ? await recordOf(id) : unpacked || (id === FILE && openedRecord.get());
  if (!record) throw new Error(t("coach.review.no_record"));
  const asked = Number.parseInt(query.get("seat") ?? "", 10);
  /** @param {string} path @param {Record<string, string | number>} [more] */
  function link(path, more = {}) {
    const values = { ...(asked >= 0 && { seat: asked }), ...more, ...(code && { code }) };
    return `${path}?${new URLSearchParams(Object.entries(values).map(([name, value]) => [name, String(value)]))}`;
  }
  return {
    id: encodeURIComponent(id),
    game,
    record,
    link,
    /** A link holds one hand, whichever it was in its game. @param {string | null} number */
    hand: (number) => (code ? 1 : Number(number) || 1),
    /** @param {number} players */
    seat: (players) => (asked >= 0 && asked < players ? asked : (game?.seat ?? 0)),
    /** @param {string[]} recorded */
    names: (recorded) =>
      game?.names.length ? displayNames(game.names, game.levels, game.tokens ? null : game.seat) : recorded,
    /**
     * Shows an address and, for a game of this browser, then puts the hand in it, so that a copy works anywhere.
     * @param {string} path @param {number} hand @param {Record<string, string | number>} more
     */
    async show(path, hand, more) {
      replacePath(link(path, more));
      const shown = location.hash;
      const own = game && (await packed(record, hand, signal).catch(() => null));
      if (own && location.hash === shown) replacePath(link(path, { ...more, code: own }));
    },
  };
}
