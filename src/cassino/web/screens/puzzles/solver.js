/** A puzzle on the table: its words, its buttons, and the attempts at it. */

import { openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { figures, ideaElement, reasonList } from "../../parts/coach/reasons.js";
import { rulesName, rulesToText } from "../../parts/rules/rules.js";
import { cardElement } from "../../table/cards/card.js";
import { sentence } from "../../table/cards/sentence.js";
import { NOTHING } from "../../table/choosing/selection.js";
import { describePlay } from "../../table/playback/narrate.js";
import { createTable } from "../../table/table.js";
import { api } from "../../transport/api.js";

/** @typedef {import("#api").PuzzleVerdict} Verdict */
/** @typedef {import("../../kit/dom.js").Child} Child */
/**
 * @typedef {object} Setting
 * @property {string} name The puzzle's id or code.
 * @property {string} title
 * @property {Child} [status] Stands beside the title, in place of the puzzle's rating.
 * @property {string} back The path of the way out.
 * @property {AbortSignal} signal
 * @property {(won: boolean, puzzle: import("#api").PuzzleJson) => unknown} onresult Told once: at the first miss, or at the end.
 * @property {() => Child} [onward] The way on. Without one there is no second try and no answer.
 *
 * @typedef {object} Progress
 * @property {import("#api").PuzzleJson} puzzle
 * @property {import("../../table/table.js").Table} table
 * @property {HTMLElement} words
 * @property {HTMLElement} buttons
 * @property {string[]} before The moves of its ending that have been played.
 * @property {import("#api").PuzzleState} state The table after those.
 * @property {boolean} isCounted
 *
 * @typedef {Setting & Progress} Solver
 */

/** @param {string} name */
const pathOf = (name) => /** @type {const} */ (`/api/puzzles/${encodeURIComponent(name)}`);

/** @param {string} label @param {() => Promise<unknown>} action */
const button = (label, action) => h("button", { class: "button", onclick: attempt(action) }, label);

/** @param {HTMLElement} root @param {Setting} setting */
export async function setPuzzle(root, setting) {
  const { name, signal } = setting;
  const puzzle = await api(pathOf(name), { signal });
  const table = createTable({
    options: (selection) =>
      api(`${pathOf(name)}/options`, { body: { ...selection, before: solver.before }, signal }),
    play: (move) => tryMove(solver, move),
    signal,
    rules: puzzle.rules,
  });
  const [words, buttons] = [h("div", { class: "puzzle-words", tabindex: -1 }), h("div", { class: "row" })];
  /** @type {Solver} */
  const solver = {
    ...setting,
    puzzle,
    table,
    words,
    buttons,
    before: [],
    state: puzzle.state,
    isCounted: false,
  };
  const task = !puzzle.rating
    ? "coach.puzzle.task_own"
    : puzzle.exact
      ? "coach.puzzle.task_exact"
      : "coach.puzzle.task";
  fill(
    words,
    h("p", null, t(task)),
    puzzle.preset !== "strict" && h("p", { class: "small muted" }, t(`preset_about.${puzzle.preset}`)),
  );
  fill(
    buttons,
    !puzzle.exact && button(t("coach.puzzle.unseen"), async () => showUnseen(puzzle.unseen)),
    setting.onward && button(t("coach.puzzle.show_answer"), () => tryMove(solver, undefined)),
  );
  fill(
    root,
    h(
      "div",
      { class: "puzzle" },
      h("div", { class: "puzzle-guide" }, head(solver), words, buttons),
      table.element,
    ),
  );
  table.render(puzzle.state);
  const last = puzzle.state.history.at(-1);
  if (last) table.say(describePlay(puzzle.state, last));
}

/** @param {string} path */
export const wayOut = (path) =>
  h(
    "a",
    { class: "button quiet icon-only", href: `#${path}`, "aria-label": t("coach.puzzle.back") },
    icon("list"),
  );

/** @param {Solver} solver */
function head({ puzzle, title, status, back }) {
  const rules = { preset: puzzle.preset, switches: puzzle.rules.changes };
  const rated =
    puzzle.rating > 0 && h("span", { class: "badge" }, t("coach.puzzle.rated", { rating: puzzle.rating }));
  const guide = `#/rules?${new URLSearchParams({ rules: rulesToText(rules) })}`;
  return h(
    "div",
    { class: "puzzle-head" },
    wayOut(back),
    h("h1", null, title),
    status ?? rated,
    h("a", { class: "button quiet small puzzle-rules", href: guide }, rulesName(rules)),
  );
}

/** With no move, the answer is asked for. @param {Solver} solver @param {string | undefined} move */
async function tryMove(solver, move) {
  const { name, before, signal, table } = solver;
  const verdict = await api(`${pathOf(name)}/moves`, { body: { move, before }, signal });
  const goesOn = verdict.right && Boolean(move) && verdict.resumes_after !== null;
  tell(solver, verdict, !move, goesOn);
  if (goesOn) return playOn(solver, verdict);
  if (verdict.right) offerTheRest(solver, verdict);
  else table.select(NOTHING);
  if (!solver.isCounted) solver.onresult(verdict.right && Boolean(move), solver.puzzle);
  solver.isCounted = true;
  if (verdict.right || !solver.onward) await actOut(solver, verdict.states.slice(0, 1));
}

/** @param {Solver} solver @param {Verdict} verdict @param {boolean} given @param {boolean} goesOn */
function tell({ words }, { right, label, text, idea, reasons }, given, goesOn) {
  const key = given ? "coach.puzzle.answer" : right ? "coach.puzzle.yes" : "coach.puzzle.no";
  const heading = h(
    "p",
    { class: `puzzle-verdict ${right ? "right" : "wrong"}` },
    sentence(t(key, { move: label })),
  );
  if (goesOn) fill(words, heading, h("p", null, t("coach.puzzle.go_on")));
  else if (right)
    fill(words, heading, ideaElement(idea, text), figures({ pros: idea ? [text, ...reasons] : reasons }));
  else fill(words, heading, h("p", null, text), reasonList({ cons: reasons.slice(0, 1) }));
  words.focus();
  words.parentElement?.scrollIntoView({ block: "nearest" });
}

/** Plays an ending as far as the solver's next choice. @param {Solver} solver @param {Verdict} verdict */
async function playOn(solver, { line, states, resumes_after }) {
  const played = states.slice(0, resumes_after ?? 0);
  solver.before = [...solver.before, ...line.slice(0, played.length)];
  solver.state = played[played.length - 1];
  for (const state of played) await solver.table.show(state);
}

/** @param {Solver} solver @param {Verdict} verdict */
function offerTheRest(solver, { states }) {
  const playOut = states.length > 1 && button(t("coach.puzzle.play_out"), () => actOut(solver, states));
  fill(solver.buttons, solver.onward && [playOut, solver.onward()].flat());
}

/** @param {Solver} solver @param {Verdict["states"]} states */
async function actOut({ table, state: from }, states) {
  table.render({ ...from, turn: null });
  for (const state of states) await table.show({ ...state, turn: null });
}

/** What a player who had followed the hand would know. @param {string[]} unseen */
function showUnseen(unseen) {
  const ranks = [...new Set(unseen.map(([rank]) => rank))].map((rank) =>
    unseen.filter((card) => card[0] === rank),
  );
  const groups = ranks.map((cards) =>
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
