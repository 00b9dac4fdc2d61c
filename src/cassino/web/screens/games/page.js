/** A person's games, and their results against each level. */

import { fill, h, refill } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { attempt } from "../../kit/notices.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { gameLink, openGames } from "../../parts/game-list.js";
import { recordFileButton } from "../../parts/records/record-file.js";
import { allGames, games, gamesEvents, isUnfinished, waitsForYou } from "../../store/games.js";
import { refreshGames } from "../../transport/game-sync.js";
import { server } from "../../transport/server.js";
import { removeGame } from "./removing.js";

/** @typedef {import("../../store/games.js").SavedGame} SavedGame */

const RESULTS = ["won", "lost", "drawn"];
const PAGE = 20;

/** The level of a game's opponents, if they were all computers of one level. @param {SavedGame} game */
function opposition({ levels, sides, seat }) {
  const theirs = new Set(
    sides.flatMap((side) => (side.includes(seat) ? [] : side.map((other) => levels[other]))),
  );
  return theirs.size === 1 ? [...theirs][0] : null;
}

/** @param {SavedGame[]} all */
function results(all) {
  const counted = all.filter(({ result, practice, tokens }) => result && !practice && !tokens);
  const levels = new Set([...server.levels, ...counted.map(opposition)]);
  const rows = [...levels].map((level) => {
    const played = counted.filter((game) => opposition(game) === level);
    const cells = RESULTS.map((result) =>
      h("td", null, played.filter((game) => game.result === result).length),
    );
    return h("tr", null, h("th", { scope: "row" }, level ? t(`level.${level}`) : t("games.people")), cells);
  });
  const helped = counted.filter(({ result, undos }) => result === "won" && undos > 0).length;
  const heads = [t("games.opponent"), ...RESULTS.map((result) => t(`result.${result}`))];
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("games.results")),
    h(
      "table",
      { class: "data" },
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          heads.map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", null, rows),
    ),
    helped > 0 && h("p", { class: "small muted" }, t("games.with_undo", { count: helped })),
  );
}

/** @param {SavedGame} game */
function row(game) {
  const remove = attempt(() => removeGame(game));
  return h("li", { class: "spread" }, gameLink(game), iconButton("trash", t("games.remove"), remove));
}

/** @param {string} title @param {SavedGame[]} list @param {number} shown @param {() => void} showMore */
function section(title, list, shown, showMore) {
  return (
    list.length > 0 && [
      h("h2", null, title),
      h("ul", { class: "stack games" }, list.slice(0, shown).map(row)),
      list.length > shown && h("button", { class: "button", onclick: showMore }, t("games.more")),
    ]
  );
}

/** @param {{element: HTMLElement, shown: number}} list */
function draw(list) {
  const all = games();
  const ended = all.filter(
    (game) =>
      !isUnfinished(game) &&
      !waitsForYou(game) &&
      game.phase !== "waiting" &&
      (game.hands > 0 || game.online || game.phase === "over"),
  );
  const showMore = () => {
    list.shown += PAGE;
    draw(list);
  };
  refill(
    list.element,
    all.length === 0 && [
      h("p", { class: "note" }, t("games.none")),
      h("a", { class: "button primary big", href: "#/new" }, t("new.title")),
    ],
    section(t("games.unfinished"), openGames(), list.shown, showMore),
    all.length > 0 && results(all),
    section(t("games.finished"), ended, list.shown, showMore),
  );
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, signal }) {
  await allGames();
  const list = { element: h("div", { class: "stack" }), shown: PAGE };
  fill(
    root,
    h("h1", null, t("games.title")),
    list.element,
    h(
      "div",
      { class: "tiles" },
      tile("/statistics", "chart", t("stats.title"), t("stats.about")),
      recordFileButton(signal),
      tile("/data", "shield", t("data.title"), t("data.about")),
    ),
    h("p", { class: "small muted" }, t("games.kept_here")),
  );
  draw(list);
  gamesEvents.addEventListener("change", () => draw(list), { signal });
  // The list from storage will do if the server can't be asked.
  refreshGames(signal).catch(() => {});
}
