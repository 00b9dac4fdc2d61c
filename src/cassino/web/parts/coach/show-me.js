/** "Show me": the likely next moves, played on a table of their own. */

import { choice } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { attempt, report } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { mayMove } from "../../table/playback/motion.js";
import { describePlay } from "../../table/playback/narrate.js";
import { stepper } from "../../table/playback/stepper.js";
import { createTable } from "../../table/table.js";

/** @typedef {(moves: import("#api").Moves) => Promise<import("#api").LikelyLines>} AskLines */

/** @param {import("#api").LikelyLines} answer */
function showLines({ lines, exact }) {
  const life = new AbortController();
  const table = createTable({ signal: life.signal, inset: true });
  const controls = h("div");
  let playing = new AbortController();

  /** @param {import("#api").LineJson} line */
  async function play({ states }) {
    playing.abort();
    playing = new AbortController();
    const { signal } = playing;
    let stepped = false;
    /** @param {number} index */
    const stopAt = (index) => {
      table.render(states[index]);
      const last = states[index].history.at(-1);
      table.say(last ? describePlay(states[index], last) : "");
    };
    const steps = stepper({
      count: states.length,
      onchange(index) {
        stepped = true;
        stopAt(index);
      },
    });
    fill(controls, steps.element);
    stopAt(0);
    for (let index = 1; mayMove() && index < states.length; index++) {
      await table.show(states[index]);
      if (stepped || signal.aborted) return;
      steps.set(index);
    }
  }

  const options = lines.map((line) => ({ value: line, label: line.label }));
  const dialog = openDialog(
    t("learn.show_me"),
    lines.length > 1 &&
      choice({
        label: t("coach.lines.after"),
        value: lines[0],
        options,
        onchange: (line) => play(line).catch(report),
      }),
    table.element,
    controls,
    h("p", { class: "small muted" }, t(exact ? "coach.lines.exact" : "coach.lines.imagined")),
  );
  dialog.classList.add("show-me");
  dialog.addEventListener("close", () => {
    playing.abort();
    life.abort();
  });
  play(lines[0]).catch(report);
}

/** @param {AskLines} ask @param {{move: string, against?: string | null}} explained */
export function showMeButton(ask, { move, against }) {
  const show = attempt(async () => showLines(await ask({ move, against })));
  return h("button", { class: "button show-me-button", onclick: show }, t("learn.show_me"));
}
