/** A timed run: harder and harder puzzles, until the time or the misses are used up. It moves no rating. */

import { fill, h } from "../../kit/dom.js";
import { announce, report } from "../../kit/notices.js";
import { go } from "../../kit/router.js";
import { clockText, t } from "../../kit/words.js";
import { rulesInForce } from "../../parts/learn/course.js";
import { bestRun } from "../../store/practice.js";
import { setPuzzle } from "./solver.js";
import { nextPuzzle } from "./stream.js";

const SECONDS = 180;
const MISSES = 3;
const [FIRST_RATING, STEP, JITTER] = [400, 60, 100];
/** Time to see a verdict. */
const PAUSE_MS = 1200;

/**
 * @typedef {object} Run
 * @property {import("../../kit/router.js").Page} page
 * @property {import("../../types.js").RulesChoice} rules
 * @property {{id: string, won: boolean}[]} tries
 * @property {number} seconds Those left. They pass only while a puzzle waits for its move.
 * @property {boolean} isTicking
 * @property {HTMLElement} clock
 * @property {AbortController} life That of the puzzle on the table.
 */

/** @param {Run} run */
const solvedIn = ({ tries }) => tries.filter(({ won }) => won).length;
/** @param {Run} run */
const missesLeft = (run) => MISSES - run.tries.length + solvedIn(run);

/** @param {import("../../kit/router.js").Page} page */
export async function render(page) {
  const clock = h("span", { class: "badge run-clock", role: "timer" });
  const rules = await rulesInForce(page.query);
  /** @type {Run} */
  const run = {
    page,
    rules,
    tries: [],
    seconds: SECONDS,
    isTicking: false,
    clock,
    life: new AbortController(),
  };
  const timer = setInterval(() => tick(run), 1000);
  page.signal.addEventListener("abort", () => {
    clearInterval(timer);
    run.life.abort();
  });
  await setNext(run);
}

/** @param {Run} run */
function showTime({ clock, seconds }) {
  clock.textContent = clockText(seconds);
}

/** @param {Run} run */
function tick(run) {
  if (!run.isTicking) return;
  run.seconds--;
  showTime(run);
  if (run.seconds === 0) finish(run);
}

/** @param {Run} run */
async function setNext(run) {
  const { page, rules, tries } = run;
  if (page.signal.aborted) return;
  if (missesLeft(run) === 0) return finish(run);
  run.life.abort();
  run.life = new AbortController();
  const { signal } = run.life;
  const near = Math.round(FIRST_RATING + STEP * Math.min(solvedIn(run), 50) + JITTER * Math.random());
  const name = await nextPuzzle({ ...rules, tries, near }, signal, () => announce(t("coach.puzzles.mining")));
  const score = t("coach.run.status", { solved: solvedIn(run), misses: missesLeft(run) });
  showTime(run);
  await setPuzzle(page.root, {
    name,
    title: t("coach.run.title"),
    status: [run.clock, h("span", { class: "small run-score" }, score)],
    back: "/puzzles",
    signal,
    onresult(won, { id }) {
      run.isTicking = false;
      tries.push({ id, won });
      setTimeout(() => setNext(run).catch(report), PAUSE_MS);
    },
  });
  announce(score);
  run.isTicking = true;
}

/** @param {Run} run */
function finish(run) {
  const count = solvedIn(run);
  run.isTicking = false;
  run.life.abort();
  bestRun.update((best) => Math.max(best, count));
  const again = () => go(location.hash.slice(1));
  const heading = h("h1", { tabindex: -1 }, t("coach.run.title"));
  document.body.dataset.layout = "column";
  fill(
    run.page.root,
    heading,
    h("p", { class: "puzzle-rating" }, t("coach.run.over", { count })),
    h("p", null, t("coach.run.best", { count: bestRun.get() })),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button primary", onclick: again }, t("coach.run.again")),
      h("a", { class: "button", href: "#/puzzles" }, t("coach.puzzle.back")),
    ),
  );
  heading.focus();
}
