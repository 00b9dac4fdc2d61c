/** Head to head. People are known by name. */

import { list, t } from "../../kit/words.js";
import { shortName } from "../../table/seats/names.js";

/** @typedef {import("../../store/games.js").SavedGame} SavedGame */

/** The sides that had people on them, the person's own first. @param {SavedGame} game */
function peopleIn({ sides, seat, names, levels, tokens, result, winners }) {
  const people = sides.flatMap((side, number) => {
    const humans = side.filter((each) => !levels[each]);
    const own = !tokens && side.includes(seat);
    // Of a game kept before winners were, only the person's own result is known.
    const byResult = own ? result === "won" : result === "lost" && sides.length === 2;
    const won = winners.length ? winners.includes(number) : byResult;
    const name = own ? t("table.you") : list(humans.map((each) => shortName(names[each] ?? "")).sort());
    return humans.length && (winners.length || !tokens) ? { name, own, won } : [];
  });
  return people.sort((a, b) => Number(b.own) - Number(a.own) || a.name.localeCompare(b.name));
}

/** Games won by each of two sides, for every pair that had people on both. @param {SavedGame[]} games */
export function rivalries(games) {
  /** @type {Map<string, [number, number]>} */
  const wins = new Map();
  for (const game of games.filter(({ phase }) => phase === "over")) {
    const people = peopleIn(game);
    for (const [index, first] of people.entries()) {
      for (const second of game.tokens || first.own ? people.slice(index + 1) : []) {
        const pair = `${first.name} – ${second.name}`;
        const [a, b] = wins.get(pair) ?? [0, 0];
        wins.set(pair, [a + Number(first.won && !second.won), b + Number(second.won && !first.won)]);
      }
    }
  }
  return [...wins].map(([label, [a, b]]) => ({
    label,
    share: a + b ? a / (a + b) : 0.5,
    figure: `${a}–${b}`,
  }));
}
