/** What is read before the first page. Its cost does not grow with the number of games. */

import { games, gamesEvents, isFollowed, savedGames } from "./games.js";
import { readFirst, shelfOf } from "./shelves.js";
import { MOVED, savedKeys } from "./storage.js";

const read = readFirst().catch(() => {}); // The person is told when something cannot be kept.

/** Asks the browser never to clear this site's storage to make room. It may say no, or ask the person. */
function askToKeep() {
  if (games().length === 0) return;
  gamesEvents.removeEventListener("change", askToKeep);
  navigator.storage?.persist?.().catch(() => {});
}

/** For when the page has its words. */
export async function openStore() {
  await read;
  if (savedKeys().some((key) => MOVED.includes(key))) await (await import("./upgrade.js")).upgradeBrowser();
  // A game is stored anew once nothing more can happen in it, so that it is no longer read at each start.
  for (const { key, rank } of shelfOf(savedGames.name).rows.values()) {
    const game = savedGames.get(key);
    if (rank === 0 && game && !isFollowed(game)) savedGames.update(key, (same) => same);
  }
  gamesEvents.addEventListener("change", askToKeep);
}
