/** The person's rating, and the level that it suggests. */

import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { ratedResults } from "../store/results.js";
import { characterName } from "../table/seats/characters.js";
import { api } from "../transport/api.js";

const FEWEST_TO_SUGGEST = 3;

/** @param {AbortSignal} signal */
export const fetchRating = (signal) => api("/api/rating", { body: { games: ratedResults() }, signal });

/** @param {import("#api").RatingJson} rating */
export function suggestionText({ even_level: level }) {
  return t("stats.even_level", { name: characterName(level), level: t(`level.${level}`) });
}

/** A line that fills itself in, once there are games to go by. @param {AbortSignal} signal */
export function suggestedLevel(signal) {
  const line = h("p", { class: "note small", hidden: true });
  if (ratedResults().length < FEWEST_TO_SUGGEST) return line;
  fetchRating(signal).then(
    (rating) => Object.assign(line, { textContent: suggestionText(rating), hidden: false }),
    () => {},
  );
  return line;
}
