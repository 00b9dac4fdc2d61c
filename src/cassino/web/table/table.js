/** The table: drawn from one state, and told by its caller what a selection can do. It knows no rules. */

import { fill, h } from "../kit/dom.js";
import { announce, forgetAnnounced, isAbort } from "../kit/notices.js";
import { t } from "../kit/words.js";
import { settingsEvents } from "../store/settings.js";
import { starPrizes } from "./cards/card.js";
import { createChooser, markPieces } from "./choosing/chooser.js";
import { enableDragging } from "./choosing/drag.js";
import { enableKeys } from "./choosing/keys.js";
import { NOTHING, selectionOf } from "./choosing/selection.js";
import { createCovered } from "./covered.js";
import { createHand, createSpread } from "./pieces.js";
import { describeNews, describeTable, notesOn } from "./playback/narrate.js";
import { clearStage, playBack } from "./playback/playback.js";
import { otherSeats, scoreboard, seatElement, stockElement } from "./seats/seats.js";

/** @typedef {import("../types.js").TableState} TableState */
/** @typedef {ReturnType<typeof createTable>} Table */
/** @typedef {{cards?: string[], builds?: number[]} | null} Highlight */

/** @param {import("./choosing/chooser.js").Referee & {signal?: AbortSignal, rules?: TableState["rules"], inset?: boolean}} [referee] `rules` serve for states that have none. An `inset` lies over another page's table, and stars the same cards. */
export function createTable({ signal, rules, inset = false, ...referee } = {}) {
  const interactive = Boolean(referee.options);
  const element = h("div", {
    class: `table${interactive ? "" : " read-only"}`,
    tabindex: -1,
    role: "group",
    "aria-label": t("app.name"),
  });
  const chooser = createChooser(element, referee);
  const covered = createCovered();
  const spread = createSpread(interactive, covered.heap, signal);
  const notes = h("p", { class: "table-notes", tabindex: 0 });
  const hand = createHand(interactive);
  const [score, others, own] = ["table-score", "other-seats", "own-seat"].map((name) =>
    h("div", { class: name }),
  );
  const [tools, handTools] = [0, 1].map(() => h("div", { class: "table-tools" }));
  /** @type {TableState | undefined} */
  let shown;
  /** @type {Highlight} */
  let highlighted = null;
  let queue = Promise.resolve();
  let acting = new AbortController();

  const read = () => shown && announce(describeTable(shown).join(" "));
  const reader = h("button", { class: "button read-table", type: "button", onclick: read }, t("table.read"));
  const strip = h("div", { class: "table-strip" }, score, covered.button, tools);
  const foot = h("div", { class: "table-foot" }, own, handTools);
  fill(
    element,
    h(
      "div",
      { class: "table-grid" },
      strip,
      notes,
      others,
      reader,
      hand.element,
      spread.element,
      chooser.element,
      foot,
    ),
  );

  /** @param {TableState} state */
  function draw(state) {
    const focused = element.contains(document.activeElement);
    shown = state;
    if (!inset) starPrizes(state.rules);
    notes.textContent = notesOn(state).join(" ");
    notes.hidden = !notes.textContent;
    covered.render(state);
    element.dataset.players = String(state.hand_counts.length);
    fill(score, scoreboard(state));
    fill(others, otherSeats(state));
    fill(own, seatElement(state, state.seat, "bottom"), stockElement(state));
    hand.render(state);
    spread.render(state);
    chooser.update(state);
    markPieces(element, "highlighted", highlighted);
    if (focused && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
  }

  /** Shows a state at once, cutting short whatever is being acted out. @param {TableState} state */
  function render(state) {
    acting.abort();
    acting = new AbortController();
    clearStage(element);
    draw({ rules, ...state });
  }

  /** @param {TableState} state @param {AbortSignal} cut */
  async function actOut(state, cut) {
    const from = shown;
    if (cut.aborted || signal?.aborted) return;
    if (state.concealed && !from?.concealed) forgetAnnounced();
    const news = from && (from.hand_index !== state.hand_index || plays(from) < plays(state));
    if (!news || from.seat !== state.seat) return draw(state);
    element.setAttribute("data-moving", "");
    try {
      await chooser.locked(() =>
        playBack({ root: element, draw, say: chooser.say, signal: cut }, from, state),
      );
      chooser.say("");
      if (interactive) announce(describeNews(from, state));
    } catch (error) {
      if (!isAbort(error)) throw error;
    } finally {
      element.removeAttribute("data-moving");
    }
  }

  /** Acts out the plays that lead to a state, after any that are under way. @param {TableState} state */
  function show(state) {
    const cut = acting.signal;
    const step = () => actOut({ rules, ...state }, cut);
    queue = queue.then(step, step);
    return queue;
  }

  signal?.addEventListener("abort", () => {
    acting.abort();
    if (!inset) starPrizes();
    forgetAnnounced();
  });
  element.addEventListener("click", ({ target }) => {
    const piece = target instanceof Element && target.closest(".piece");
    if (piece instanceof HTMLElement) chooser.tap(piece);
  });
  if (interactive) {
    enableDragging(element, chooser);
    enableKeys(element, { clear: () => chooser.select(NOTHING), read }, signal);
  }
  settingsEvents.addEventListener("change", () => shown && draw(shown), { signal });

  return {
    element,
    /** For the caller's buttons: `tools` in the top strip, `handTools` by the person's own seat. */
    tools,
    handTools,
    render,
    show,
    say: chooser.say,
    select: chooser.select,
    selectMove: (/** @type {string} */ move) => chooser.select(selectionOf(move)),
    /** @param {Highlight} pieces */
    highlight(pieces) {
      highlighted = pieces;
      markPieces(element, "highlighted", pieces);
    },
  };
}

/** @param {TableState} state */
function plays(state) {
  return state.history?.length ?? 0;
}
