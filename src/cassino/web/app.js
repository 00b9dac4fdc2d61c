/** Starts the page: appearance, words, the top bar and the router. */

import { routes as coachRoutes } from "./coach/routes.js";
import { followGames } from "./game/alerts.js";
import { routes as learnRoutes } from "./learn/routes.js";
import { report } from "./lib/notices.js";
import { showPage, startRouter } from "./lib/router.js";
import { meetServer, server } from "./lib/server.js";
import { followAppearance, settings, settingsEvents } from "./lib/settings.js";
import { onDevice } from "./lib/transport.js";
import { loadWords } from "./lib/words.js";
import { routes } from "./pages/routes.js";
import { drawTopBar, languageChanged } from "./pages/shell.js";
import { followResults } from "./progress/results.js";
import { routes as progressRoutes } from "./progress/routes.js";

const RETRY_MS = 3000;

const languages = () => server.languages.map(({ code }) => code);

async function start() {
  try {
    await meetServer();
    await loadWords(languages());
  } catch {
    document.getElementById("unreachable")?.removeAttribute("hidden");
    return void setTimeout(start, RETRY_MS);
  }
  const shown = startRouter([...learnRoutes, ...coachRoutes, ...routes, ...progressRoutes]);
  followGames();
  followResults();
  drawTopBar();
  (await onDevice)?.begin();
  await shown;
}

let chosen = settings().language;
settingsEvents.addEventListener("change", () => {
  if (settings().language === chosen) return;
  chosen = settings().language;
  loadWords(languages()).then(showPage).then(languageChanged).catch(report);
});

followAppearance();
start();
