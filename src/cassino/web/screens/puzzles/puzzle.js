/** One puzzle, played on the table. */

import { openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { reasonList } from "../../parts/coach/reasons.js";
import { cardElement, PACK } from "../../table/cards/card.js";
import { sentence } from "../../table/cards/sentence.js";
import { NOTHING } from "../../table/choosing/selection.js";
import { createTable } from "../../table/table.js";
import { api } from "../../transport/api.js";
import { allPuzzles, filtered, nextOpen, pathOf, resultAfter, results } from "./collection.js";

/** @typedef {import("../../types.js").TableState} TableState */
/** @typedef {{right: boolean, label: string, text: string, reasons: string[], states: TableState[]}} Outcome */

/** @param {string} label @param {() => unknown} onclick */
function button(label, onclick) {
  return h("button", { class: "button", onclick }, label);
}

/** What a player who had followed the hand would know. @param {string[]} unseen */
function showUnseen(unseen) {
  const ranks = [...new Set(PACK.map((card) => card[0]))].map((rank) =>
    unseen.filter((card) => card[0] === rank),
  );
  const groups = ranks
    .filter((cards) => cards.length)
    .map((cards) =>
      h(
        "span",
        null,
        cards.map((card) => cardElement(card)),
      ),
    );
  openDialog(
    t("coach.puzzle.unseen"),
    h("p", null, t("coach.puzzle.unseen_about")),
    h("div", { class: "felt unseen" }, groups),
  );
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params, query, signal }) {
  const path = /** @type {const} */ (`/api/puzzles/${encodeURIComponent(params.id)}`);
  const [puzzle, puzzles] = await Promise.all([api(path, { signal }), allPuzzles(signal)]);
  const number = puzzles.findIndex(({ id }) => id === puzzle.id) + 1;

  const words = h("div", { class: "puzzle-words", tabindex: -1 });
  const buttons = h("div", { class: "row" });
  const table = createTable({
    options: (selection) => api(`${path}/options`, { body: selection, signal }),
    play: async (move) => tell(await api(`${path}/moves`, { body: { move }, signal })),
    signal,
    rules: puzzle.rules,
  });

  /** @param {TableState[]} states */
  async function actOut(states) {
    table.render({ ...puzzle.state, turn: null });
    for (const state of states) await table.show({ ...state, turn: null });
  }

  /** @param {Outcome} outcome @param {boolean} [given] The answer was asked for. */
  async function tell({ right, label, text, reasons, states }, given = false) {
    const verdict = given ? "coach.puzzle.answer" : right ? "coach.puzzle.yes" : "coach.puzzle.no";
    results.update((done) => ({ ...done, [puzzle.id]: resultAfter(done[puzzle.id], right, given) }));
    fill(
      words,
      h("p", { class: `puzzle-verdict ${right ? "right" : "wrong"}` }, sentence(t(verdict, { move: label }))),
      h("p", null, text),
      reasonList(right ? { pros: reasons } : { cons: reasons }),
    );
    words.focus();
    words.parentElement?.scrollIntoView({ block: "nearest" });
    if (!right) return table.select(NOTHING);
    const next = nextOpen(filtered(puzzles, query), number);
    const onward = { class: "button primary puzzle-next", href: `#${pathOf(query, next)}` };
    fill(
      buttons,
      states.length > 1 &&
        button(
          t("coach.puzzle.play_out"),
          attempt(() => actOut(states)),
        ),
      h("a", onward, t(next ? "coach.puzzle.next" : "coach.puzzle.back")),
    );
    await actOut(states.slice(0, 1));
  }

  const rules = h(
    "a",
    { class: "button quiet small", href: `#/rules?rules=${puzzle.preset}` },
    t(`preset.${puzzle.preset}`),
  );
  fill(
    words,
    h("p", null, t(puzzle.exact ? "coach.puzzle.task_exact" : "coach.puzzle.task")),
    puzzle.preset !== "strict" && h("p", { class: "small muted" }, t(`preset_about.${puzzle.preset}`)),
  );
  fill(
    buttons,
    !puzzle.exact && button(t("coach.puzzle.unseen"), () => showUnseen(puzzle.unseen)),
    button(
      t("coach.puzzle.show_answer"),
      attempt(async () => tell(await api(`${path}/solution`, { signal }), true)),
    ),
  );
  const back = {
    class: "button quiet icon-only",
    href: `#${pathOf(query)}`,
    "aria-label": t("coach.puzzle.back"),
  };
  const head = h(
    "div",
    { class: "puzzle-head" },
    h("a", back, icon("list")),
    h("h1", null, t("coach.puzzle.title", { number })),
    h("span", { class: "badge" }, t(`coach.grade.${puzzle.grade}`)),
    rules,
  );
  fill(
    root,
    h("div", { class: "puzzle" }, h("div", { class: "puzzle-guide" }, head, words, buttons), table.element),
  );
  table.render(puzzle.state);
}
