/** Keeps up with the games against other people, and tells the person when one comes to wait for them. */

import { toast } from "../kit/notices.js";
import { t } from "../kit/words.js";
import { games, gamesEvents, isFollowed, waitsForYou } from "../store/games.js";
import { keys } from "../store/keyring.js";
import { settings } from "../store/settings.js";
import { shortName } from "../table/seats/names.js";
import { displayNames } from "../table/seats/naming.js";
import { refreshGames } from "../transport/game-sync.js";

const ASK_MS = 10_000;

/** @param {import("../store/games.js").SavedGame} game */
async function alertTo({ id, names, levels, seat, phase, slow }) {
  const others = displayNames(names, levels, seat).filter((_, other) => other !== seat);
  const text = t(phase === "over" ? "alert.rematch" : "alert.turn", { names: others.map(shortName) });
  const place = `#/table/${id}`;
  // A live table does not wait for ever, so whoever has wandered off to another page is called back.
  if (!document.hidden) return void (slow || location.hash === place || toast(text));
  if (!settings().notify || self.Notification?.permission !== "granted") return;
  const notice = { body: text, tag: id, icon: "icon-192.png", data: place };
  // Android shows only those of a service worker.
  const registration = await navigator.serviceWorker?.getRegistration();
  if (registration?.active) return registration.showNotification(t("app.name"), notice);
  new Notification(t("app.name"), notice).onclick = () => {
    location.hash = place;
    focus();
  };
}

export function followGames() {
  let waiting = new Set(games().flatMap((game) => (waitsForYou(game) ? game.id : [])));

  function note() {
    const now = games().filter(waitsForYou);
    for (const game of now) if (!waiting.has(game.id)) alertTo(game).catch(() => {});
    waiting = new Set(now.map(({ id }) => id));
    navigator.setAppBadge?.(now.length).catch(() => {});
  }

  function ask() {
    const wanted = (/** @type {import("../store/games.js").SavedGame} */ game) =>
      isFollowed(game) && (game.online || game.phase === "waiting");
    // The list from storage will do until the server can be asked.
    if (keys().length > 0 || games().some(wanted)) refreshGames(undefined, wanted).catch(() => {});
  }

  gamesEvents.addEventListener("change", note);
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  setInterval(ask, ASK_MS);
  note();
}
