/** One puzzle: the one that the address names, the "next" of the stream, or a "mistake" that is due. */

import { fill, h } from "../../kit/dom.js";
import { go, replacePath } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { rulesInForce } from "../../parts/learn/course.js";
import { dueMistakes, noteRetry, noteTry } from "../../store/practice.js";
import { setPuzzle, wayOut } from "./solver.js";
import { nextPuzzle, themeOf } from "./stream.js";

/** @param {string} path */
const nextButton = (path) =>
  h("button", { class: "button primary puzzle-next", onclick: () => go(path) }, t("coach.puzzle.next"));

/** @param {import("../../kit/router.js").Page} page */
export async function render(page) {
  const { root, params, query, signal } = page;
  if (params.id === "mistake") return setMistake(page);
  const title = t(query.has("daily") ? "coach.puzzles.daily" : "coach.puzzle.title");
  query.delete("daily");
  const search = String(query) && `?${query}`;
  let name = params.id;
  if (name === "next") {
    const waiting = h(
      "div",
      { class: "puzzle-guide" },
      h("div", { class: "puzzle-head" }, wayOut(`/puzzles${search}`), h("h1", null, title)),
      h("p", { role: "status" }, t("coach.puzzles.mining")),
      h("progress", { "aria-hidden": true }),
    );
    name = await nextPuzzle({ ...(await rulesInForce(query)), theme: themeOf(query) }, signal, () =>
      fill(root, waiting),
    );
    replacePath(`/puzzles/${name}${search}`);
  }
  await setPuzzle(root, {
    name,
    title,
    back: `/puzzles${search}`,
    signal,
    onresult: (won, puzzle) => noteTry(puzzle, won),
    onward: () => nextButton(`/puzzles/next${search}`),
  });
}

/** @param {import("../../kit/router.js").Page} page */
async function setMistake({ root, signal }) {
  const [first] = await dueMistakes();
  signal.throwIfAborted();
  if (!first) return go("/puzzles", { replace: true });
  const [key, { code }] = first;
  await setPuzzle(root, {
    name: code,
    title: t("coach.puzzles.mistakes"),
    back: "/puzzles",
    signal,
    onresult: (won) => noteRetry(key, won),
    onward: () => nextButton("/puzzles/mistake"),
  });
}
