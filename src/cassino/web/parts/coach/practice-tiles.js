/** The ways to practise that both the puzzles and the coach's own page offer. */

import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { dueMistakes } from "../../store/practice.js";

export async function mistakesTile() {
  const count = (await dueMistakes()).length;
  const title = t("coach.puzzles.mistakes");
  return count
    ? tile("/puzzles/mistake", "undo", title, t("coach.puzzles.mistakes_due", { count }))
    : tile("/practise", "undo", title, t("coach.puzzles.mistakes_none"));
}

export const drillTile = () => tile("/puzzles/counting", "cards", t("drill.title"), t("drill.about"));
