/** What to practise, with the ways to do it. */

import { h } from "../../kit/dom.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";

/** @param {import("#api").AdviceJson} advice */
export function adviceElement({ habit, text, lesson }) {
  const idea = habit ? t(`ideas.${habit}.name`) : "";
  const training = habit
    ? [
        tile(`/learn/${lesson}`, "learn", t("coach.practise.lesson"), idea),
        tile(`/puzzles/next?theme=${habit}`, "puzzle", t("coach.puzzles.title"), idea),
      ]
    : [
        tile("/new", "plus", t("coach.practise.play"), t("coach.practise.play_about")),
        tile("/puzzles", "puzzle", t("coach.puzzles.title"), t("coach.puzzles.about")),
      ];
  return [
    h("p", { class: "advice" }, text),
    habit && h("p", null, t(`ideas.${habit}.tip`)),
    h("div", { class: "tiles" }, training),
  ];
}
