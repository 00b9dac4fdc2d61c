/** The first page. */

import { fill, h, refill } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { gameLink, openGames } from "../../parts/game-list.js";
import { destinationTiles } from "../../parts/shell.js";
import { describeSetup, lastSetup, startGame } from "../../parts/starting/setup.js";
import { dailies, streak, today } from "../../store/days.js";
import { games, gamesEvents, waitsForYou } from "../../store/games.js";
import { cardElement } from "../../table/cards/card.js";
import { refreshGames } from "../../transport/game-sync.js";
import { onDevice } from "../../transport/transport.js";

const RESUMABLE_SHOWN = 3;

function dailyTile() {
  const about =
    dailies()[today()]?.margin === undefined ? t("daily.about") : t("daily.done", { count: streak() });
  return tile("/daily", "calendar", t("daily.title"), about);
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, signal }) {
  const setup = lastSetup();
  const resume = h("section", { class: "stack" });

  function drawResume() {
    const open = openGames().filter((game, index) => index < RESUMABLE_SHOWN || waitsForYou(game));
    resume.hidden = open.length === 0;
    refill(resume, h("h2", null, t("games.unfinished")), h("div", { class: "tiles" }, open.map(gameLink)));
  }

  const notes = (await onDevice)?.siteNotes(signal);
  fill(
    root,
    notes?.update,
    h(
      "section",
      { class: "hero felt" },
      h("div", { class: "fan", "aria-hidden": true }, ["2S", "QH", "AC", "TD"].map(cardElement)),
      h(
        "div",
        { class: "hero-words" },
        h("h1", null, t("app.name")),
        h("p", null, t("home.tagline")),
        h(
          "button",
          {
            class: "button big play",
            "aria-describedby": "last-setup",
            onclick: attempt(() => startGame(setup)),
          },
          t("home.play"),
        ),
        h(
          "a",
          { class: "last-setup", href: "#/new" },
          h("span", { id: "last-setup" }, await describeSetup(setup)),
          " ",
          h("u", null, t("home.change")),
        ),
      ),
    ),
    games().length === 0 &&
      h("div", { class: "welcome" }, tile("/learn", "learn", t("home.welcome"), t("home.welcome_about"))),
    resume,
    h(
      "nav",
      { class: "tiles", "aria-label": t("nav.menu") },
      dailyTile(),
      setup.mode !== "computer" &&
        tile("/new?mode=computer", "computer", t("mode.computer"), t("mode_about.computer")),
      tile("/new?mode=friends", "people", t("mode.friends"), t("mode_about.friends")),
      tile("/new?mode=local", "phone", t("mode.local"), t("mode_about.local")),
      destinationTiles(true, "/daily"),
    ),
    notes?.footer,
  );
  drawResume();
  // The list from storage will do if the server can't be asked.
  gamesEvents.addEventListener("change", drawResume, { signal });
  refreshGames(signal).catch(() => {});
}
