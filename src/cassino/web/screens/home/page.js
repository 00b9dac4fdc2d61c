/** The first page: games that wait, Play, friends and the daily deal, and below them the other ways to play. */

import { fill, h, refill } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { gameLink, openGames } from "../../parts/game-list.js";
import { pasteLinkTile } from "../../parts/paste-link.js";
import { placeTiles } from "../../parts/places.js";
import { homeCountry } from "../../parts/rules/countries.js";
import { lastRules, rulesToText } from "../../parts/rules/rules.js";
import { describeSetup, lastSetup, startGame } from "../../parts/starting/setup.js";
import { dailies, streak, today } from "../../store/days.js";
import { games, gamesEvents, isFollowed, isShared, waitsForYou } from "../../store/games.js";
import { settings } from "../../store/settings.js";
import { fan } from "../../table/cards/fan.js";
import { refreshGames } from "../../transport/game-sync.js";
import { onDevice } from "../../transport/transport.js";

/** @typedef {import("../../parts/starting/setup.js").Setup} Setup */

const RESUMABLE_SHOWN = 3;
/** Whoever has played this many games without saying which Cassino is theirs is not asked again. */
const GAMES_WHILE_ASKING = 3;

/** One row, which slides where there are several. @param {HTMLElement} row */
function drawOpenGames(row) {
  const open = openGames().filter((game, index) => index < RESUMABLE_SHOWN || waitsForYou(game));
  row.hidden = open.length === 0;
  refill(row, open.map(gameLink));
}

/** @param {Setup} setup @param {string} description */
function hero(setup, description) {
  const play = { class: "button big play", "aria-describedby": "last-setup" };
  return h(
    "section",
    { class: "hero felt" },
    h(
      "div",
      { class: "hero-picture" },
      fan(["2S", "QH", "AC", "TD"]),
      h("div", null, h("h1", null, t("app.name")), h("p", null, t("home.tagline"))),
    ),
    h("button", { ...play, onclick: attempt(() => startGame(setup)) }, t("home.play")),
    h(
      "a",
      { class: "last-setup", href: "#/new" },
      h("span", { id: "last-setup" }, description),
      " ",
      h("u", null, t("home.change")),
    ),
  );
}

function friendsAndDaily() {
  const done = dailies()[today()]?.margin !== undefined;
  const daily = done ? t("daily.done", { count: streak() }) : t("home.daily");
  return h(
    "div",
    { class: "home-pair" },
    tile("/new?mode=friends", "people", t("mode.friends"), t("home.friends")),
    tile("/daily", done ? "check" : "calendar", t("daily.title"), daily),
  );
}

const hasOwnRules = () => rulesToText(lastRules()) !== "strict";

/** For a newcomer the lessons, and for someone who already plays their own rules. */
function welcome() {
  const played = games().length;
  const preset = homeCountry()?.presets[0];
  /** @param {string} path @param {string} label @param {string} about */
  const link = (path, label, about) =>
    h(
      "a",
      { class: "tile", href: `#${path}` },
      h("span", null, h("b", null, label), h("small", null, about)),
    );
  const links = [
    played === 0 && link("/learn", t("home.welcome"), t("home.welcome_about")),
    played < GAMES_WHILE_ASKING &&
      !settings().rulesChosen &&
      !hasOwnRules() &&
      link(
        "/which",
        t("which.title"),
        preset ? t("which.perhaps", { rules: t(`preset.${preset}`) }) : t("which.invite"),
      ),
  ];
  return links.some(Boolean) && h("div", { class: "home-pair welcome" }, links);
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, signal }) {
  const setup = lastSetup();
  const open = h("section", { class: "open-games", "aria-label": t("games.unfinished") });
  const notes = (await onDevice)?.siteNotes(signal);
  drawOpenGames(open);
  fill(
    root,
    h(
      "div",
      { class: "home" },
      notes?.update,
      open,
      hero(setup, await describeSetup(setup)),
      h("div", { class: "home-ways" }, friendsAndDaily(), welcome()),
    ),
    h(
      "div",
      { class: "tiles" },
      pasteLinkTile(),
      setup.mode !== "computer" &&
        tile("/new?mode=computer", "computer", t("mode.computer"), t("mode_about.computer")),
      tile("/new?mode=local", "phone", t("mode.local"), t("mode_about.local")),
      placeTiles("play"),
    ),
    notes?.footer,
  );
  // The list from storage will do if the server can't be asked.
  gamesEvents.addEventListener("change", () => drawOpenGames(open), { signal });
  // On a device nothing happens unseen in a game with no other people, and the engine has a hand to deal.
  refreshGames(signal, (game) => isFollowed(game) && (!onDevice || isShared(game))).catch(() => {});
}
