/** The person's rating, and the level that it suggests. */

import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { ratedResults } from "../store/results.js";
import { characterName } from "../table/seats/characters.js";
import { api } from "../transport/api.js";
import { server } from "../transport/server.js";

const FEWEST_TO_SUGGEST = 3;

/** @param {AbortSignal} signal */
export async function fetchRating(signal) {
  const games = (await ratedResults()).filter(({ level }) => server.levels.includes(level));
  return api("/api/rating", { body: { games }, signal });
}

/** @param {import("#api").RatingJson} rating */
export function suggestionText({ even_level: level }) {
  return t("stats.even_level", { name: characterName(level), level: t(`level.${level}`) });
}

/** A line that fills itself in, once there are games to go by. @param {AbortSignal} signal */
export function suggestedLevel(signal) {
  const line = h("p", { class: "note small", hidden: true });
  async function suggest() {
    if ((await ratedResults()).length < FEWEST_TO_SUGGEST) return;
    Object.assign(line, { textContent: suggestionText(await fetchRating(signal)), hidden: false });
  }
  suggest().catch(() => {});
  return line;
}
