/** Starts the page: appearance, words, the top bar and the router. */

import { report } from "./kit/notices.js";
import { showPage, startRouter } from "./kit/router.js";
import { isInsideApp } from "./kit/surroundings.js";
import { followGames } from "./parts/alerts.js";
import { followClubs } from "./parts/club/following.js";
import { drawTopBar, languageChanged } from "./parts/shell.js";
import { routes } from "./screens/routes.js";
import { loadGame } from "./store/games.js";
import { openStore } from "./store/opening.js";
import { followResults } from "./store/results.js";
import { followAppearance, settings, settingsEvents } from "./store/settings.js";
import { loadWords } from "./transport/language.js";
import { meetServer, server } from "./transport/server.js";
import { beginTransports, onDevice } from "./transport/transport.js";

const RETRY_MS = 3000;

const languages = () => server.languages.map(({ code }) => code);

/** A screen finds in memory all that is kept about the game in its address. @param {typeof routes[0]} route */
function withItsGame(route) {
  /** @param {import("./kit/router.js").Page} page */
  async function render(page) {
    const [screen] = await Promise.all([route.load(), page.params.id && loadGame(page.params.id)]);
    if (!page.signal.aborted) await screen.render(page);
  }
  /** @param {unknown} error @returns {Promise<never>} */
  async function unlessOutdated(error) {
    await (await onDevice)?.reloadIfOutdated();
    throw error;
  }
  return { ...route, load: () => route.load().then(() => ({ render }), unlessOutdated) };
}

async function start() {
  try {
    await meetServer();
    await loadWords(languages());
  } catch {
    await (await onDevice)?.reloadIfOutdated();
    document.getElementById("unreachable")?.removeAttribute("hidden");
    return void setTimeout(start, RETRY_MS);
  }
  await openStore();
  const shown = startRouter(routes.map(withItsGame));
  followGames();
  if (server.isHere) followClubs();
  followResults();
  drawTopBar();
  if (isInsideApp()) import("./parts/own-browser.js").then((it) => it.offerOwnBrowser()).catch(report);
  await beginTransports();
  await shown;
}

let chosen = settings().language;
settingsEvents.addEventListener("change", () => {
  if (settings().language === chosen) return;
  chosen = settings().language;
  loadWords(languages()).then(showPage).then(languageChanged).catch(report);
});

// A kept game's code loads while its words and its state are read.
if (location.hash.startsWith("#/table/"))
  routes
    .find(({ path }) => path === "/table/:id")
    ?.load()
    .catch(() => {});
followAppearance();
start();
