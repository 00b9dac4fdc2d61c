/** Keeps up with the games against other people, and tells the person when one has news for them. */

import { toast } from "../kit/notices.js";
import { t } from "../kit/words.js";
import { games, gamesEvents, isFollowed, isShared, newsOf } from "../store/games.js";
import { keys } from "../store/keyring.js";
import { shortName } from "../table/seats/names.js";
import { displayNames } from "../table/seats/naming.js";
import { refreshGames } from "../transport/game-sync.js";
import { notify } from "./notifications/notifications.js";

/** @typedef {import("../store/games.js").SavedGame} SavedGame */

const ASK_MS = 10_000;
/** News can come just before the page that shows it, as when a club's game begins. */
const ARRIVING_MS = 1000;

/** @param {SavedGame} game */
async function alertTo(game) {
  const { id, names, levels, seat, tokens, slow } = game;
  const others = displayNames(names, levels, seat).filter((_, other) => other !== seat && !tokens?.[other]);
  const text = t(`alert.${newsOf(game)}`, { names: others.map(shortName) });
  const place = `#/table/${id}`;
  if (document.hidden) return notify(text, place);
  // A live table does not wait for ever, so whoever has wandered off is called back. The first page marks it.
  const isElsewhere = () => ![place, "#/", ""].includes(location.hash);
  if (!slow && isElsewhere()) setTimeout(() => isElsewhere() && toast(text), ARRIVING_MS);
}

/** @param {SavedGame} game */
const newsKey = (game) => `${game.id} ${newsOf(game)}`;

export function followGames() {
  let told = new Set(games().map(newsKey));

  function note() {
    const now = games().filter(newsOf);
    for (const game of now) if (!told.has(newsKey(game))) alertTo(game).catch(() => {});
    told = new Set(now.map(newsKey));
    navigator.setAppBadge?.(now.length).catch(() => {});
  }

  function ask() {
    const wanted = (/** @type {SavedGame} */ game) => isFollowed(game) && isShared(game);
    // The list from storage will do until the server can be asked.
    if (keys().length > 0 || games().some(wanted)) refreshGames(undefined, wanted).catch(() => {});
  }

  gamesEvents.addEventListener("change", note);
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  setInterval(ask, ASK_MS);
  note();
}
