/** A saved game as a line in a list. */

import { h } from "../kit/dom.js";
import { language, t } from "../kit/words.js";
import { games, isUnfinished, newsOf, waitsForYou } from "../store/games.js";
import { shortName } from "../table/seats/names.js";
import { displayNames } from "../table/seats/naming.js";
import { rulesName } from "./rules/rules.js";

/** @typedef {import("../store/games.js").SavedGame} SavedGame */

/** The games to carry on or to answer, with those that have news for this person first. */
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

/** Its news, or else how it ended. @param {SavedGame} game */
function badgeOf(game) {
  const { result, tokens, phase, winners, sides } = game;
  const news = newsOf(game);
  if (news) return h("span", { class: "badge yours" }, t(`news.${news}`));
  if (!tokens)
    return result && h("span", { class: `badge${result === "won" ? " good" : ""}` }, t(`result.${result}`));
  if (phase !== "over" || winners.length === 0) return null;
  const shown = displayNames(game.names, game.levels, null).map(shortName);
  const names = winners.flatMap((side) => sides[side] ?? []).map((seat) => shown[seat]);
  return h(
    "span",
    { class: "badge" },
    winners.length === sides.length ? t("result.drawn") : t("games.won_by", { names }),
  );
}

/** The table has the count and the rematch, and leads on to the replay. @param {SavedGame} game */
function pageOf(game) {
  if (isUnfinished(game) || newsOf(game) || game.hands === 0) return "table";
  if (game.deal) return "compare";
  // A seat that went in mid-game may be one to take back.
  return game.gone && (game.phase === "over" || !game.online) ? "replay" : "table";
}

/** A link to the game as it stands. @param {SavedGame} game */
export function gameLink(game) {
  const { id, seat, sides, totals, updated } = game;
  const ours = Math.max(
    0,
    sides.findIndex((side) => side.includes(seat)),
  );
  const points = totals.map((_, offset) => totals[(ours + offset) % totals.length]);
  // Five or six on one line would leave the names no room.
  const lines = points.length > 4 ? [points.slice(0, 3), points.slice(3)] : [points];
  const score = lines.map((line) => line.join("–")).join("\n");
  const when = new Date(updated).toLocaleString(language(), {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const levels = [...new Set(game.levels)].flatMap((level) => (level ? t(`level.${level}`) : []));
  return h(
    "a",
    { class: "tile game-link", "data-key": id, href: `#/${pageOf(game)}/${id}` },
    h(
      "span",
      { class: "grow" },
      h("b", null, title(game)),
      h("small", null, [...levels, rulesName(game.rules, game.rulesName), when].join(" · ")),
    ),
    h("span", { class: "game-score" }, game.phase !== "waiting" && h("b", null, score), badgeOf(game)),
  );
}
