/** All the puzzles, by grade. */

import { menu } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { replacePath } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { allPuzzles, FILTERS, filtered, isDone, nextOpen, pathOf, results } from "./collection.js";

/** @typedef {import("./collection.js").Listed} Listed */

const LABELS = {
  theme: (/** @type {string} */ theme) => t(`coach.theme.${theme}`),
  preset: (/** @type {string} */ preset) => t(`preset.${preset}`),
};

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, query, signal }) {
  const puzzles = await allPuzzles(signal);
  const done = results.get();
  const [start, grades] = [0, 1].map(() => h("div", { class: "stack" }));

  /** @param {Listed} puzzle */
  function link(puzzle) {
    const result = ["solved", "helped"].find((each) => each === done[puzzle.id]) ?? "open";
    const label = t(`coach.result.${result}`, { number: puzzle.number });
    const attributes = {
      class: `button puzzle-link ${result}`,
      href: `#${pathOf(query, puzzle)}`,
      "aria-label": label,
    };
    return h("li", null, h("a", attributes, puzzle.number, result !== "open" && icon("check")));
  }

  /** @param {Listed[]} some */
  const tally = (some) =>
    t("coach.puzzles.done", { done: some.filter(({ id }) => isDone(done[id])).length, count: some.length });

  function show() {
    const chosen = filtered(puzzles, query);
    const next = nextOpen(chosen);
    fill(
      start,
      next
        ? h(
            "a",
            { class: "button primary big", href: `#${pathOf(query, next)}` },
            t("coach.puzzles.start", { number: next.number }),
          )
        : h("p", { class: "note" }, t(chosen.length ? "coach.puzzles.all_done" : "coach.puzzles.none")),
    );
    const sections = [...new Set(chosen.map((puzzle) => puzzle.grade))].map((grade) => {
      const some = chosen.filter((puzzle) => puzzle.grade === grade);
      const head = h(
        "div",
        { class: "spread" },
        h("h2", null, t(`coach.grade.${grade}`)),
        h("span", { class: "muted" }, tally(some)),
      );
      return h("section", { class: "stack" }, head, h("ul", { class: "puzzle-grid" }, some.map(link)));
    });
    fill(grades, sections);
  }

  const filters = FILTERS.map((name) => {
    const values = [...new Set(puzzles.map((puzzle) => puzzle[name]))];
    if (!values.includes(query.get(name) ?? "")) query.delete(name);
    return menu({
      label: t(`coach.filter.${name}`),
      value: query.get(name) ?? "",
      options: [
        { value: "", label: t("coach.puzzles.any") },
        ...values.map((value) => ({ value, label: LABELS[name](value) })),
      ],
      onchange(value) {
        if (value) query.set(name, value);
        else query.delete(name);
        replacePath(pathOf(query));
        show();
      },
    });
  });
  fill(
    root,
    h("h1", null, t("coach.puzzles.title")),
    h("p", { class: "muted" }, t("coach.puzzles.intro")),
    start,
    h("div", { class: "puzzle-filters" }, filters),
    grades,
  );
  show();
}
