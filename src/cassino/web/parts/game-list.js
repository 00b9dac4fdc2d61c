/** A saved game as a line in a list. */

import { h } from "../kit/dom.js";
import { language, t } from "../kit/words.js";
import { games, isUnfinished, waitsForYou } from "../store/games.js";
import { shortName } from "../table/seats/names.js";
import { displayNames } from "../table/seats/naming.js";
import { rulesName } from "./rules/rules.js";

/** @typedef {import("../store/games.js").SavedGame} SavedGame */

/** The games to carry on or to answer, with those that wait for this person first. */
export function openGames() {
  const open = games().filter((game) => isUnfinished(game) || waitsForYou(game));
  return open.sort((a, b) => Number(waitsForYou(b)) - Number(waitsForYou(a)));
}

/** @param {SavedGame} game */
function title({ names, levels, seat, sides, tokens, phase, practice, deal }) {
  if (deal) return t(deal.date ? "daily.title" : "deal.title");
  if (phase === "waiting") return t("room.title");
  if (names.length === 0) return t("game.title");
  if (practice) return t("games.practice");
  const shown = displayNames(names, levels, null).map(shortName);
  const ours = sides.find((side) => side.includes(seat)) ?? [];
  return tokens
    ? shown.join(" · ")
    : t("games.against", { names: shown.filter((_, other) => !ours.includes(other)) });
}

/** A link that resumes the game, or replays it once it has ended. @param {SavedGame} game */
export function gameLink(game) {
  const { id, seat, sides, totals, result, updated, tokens } = game;
  const ours = Math.max(
    0,
    sides.findIndex((side) => side.includes(seat)),
  );
  const score = totals.map((_, offset) => totals[(ours + offset) % totals.length]).join("–");
  const when = new Date(updated).toLocaleString(language(), {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const levels = [...new Set(game.levels)].flatMap((level) => (level ? t(`level.${level}`) : []));
  const waits = waitsForYou(game);
  const outcome = waits
    ? h(
        "span",
        { class: "badge yours" },
        t(game.phase === "over" ? "games.rematch_offered" : "table.your_turn"),
      )
    : result &&
      !tokens &&
      h("span", { class: `badge${result === "won" ? " good" : ""}` }, t(`result.${result}`));
  const page = isUnfinished(game) || waits ? "table" : game.deal && game.hands ? "compare" : "replay";
  return h(
    "a",
    { class: "tile game-link", "data-key": id, href: `#/${page}/${id}` },
    h(
      "span",
      { class: "grow" },
      h("b", null, title(game)),
      h("small", null, [...levels, rulesName(game.rules, game.rulesName), when].join(" · ")),
    ),
    h("span", { class: "game-score" }, game.phase !== "waiting" && h("b", null, score), outcome),
  );
}
