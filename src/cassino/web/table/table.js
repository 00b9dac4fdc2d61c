/** The table: drawn from one state, and told by its caller what a selection can do. It knows no rules. */

import { arrange, createKeeper, fill, h, patch, set } from "../kit/dom.js";
import { announce, forgetAnnounced, isAbort } from "../kit/notices.js";
import { t } from "../kit/words.js";
import { settingsEvents } from "../store/settings.js";
import { starPrizes } from "./cards/card.js";
import { Chooser } from "./choosing/chooser.js";
import { enableDragging } from "./choosing/drag.js";
import { enableKeys } from "./choosing/keys.js";
import { markPieces } from "./choosing/marks.js";
import { NOTHING, selectionOf } from "./choosing/selection.js";
import { createCovered } from "./covered.js";
import { createHand, createSpread } from "./pieces.js";
import { skippable } from "./playback/motion.js";
import { describeNews, describeTable, notesOn } from "./playback/narrate.js";
import { clearStage, playBack } from "./playback/playback.js";
import { otherSeats, ownSeat, scoreboard } from "./seats/seats.js";

/** @typedef {import("../types.js").TableState} TableState */
/** @typedef {ReturnType<typeof createTable>} Table */
/** @typedef {{cards?: string[], builds?: number[]} | null} Highlight */
/**
 * @typedef {object} Scene
 * @property {ReturnType<typeof createParts>} parts
 * @property {boolean} inset
 * @property {TableState | undefined} shown
 * @property {Highlight} highlighted
 */

/** From this many players, a phone draws each as a narrow upright tile. */
const MANY_PLAYERS = 4;

/** @param {import("./choosing/chooser.js").Referee} referee @param {() => unknown} read @param {AbortSignal} [signal] */
function createParts(referee, read, signal) {
  const interactive = Boolean(referee.options);
  const element = h("div", {
    class: `table${interactive ? "" : " read-only"}`,
    tabindex: -1,
    role: "group",
    "aria-label": t("app.name"),
  });
  const chooser = new Chooser(element, referee);
  const covered = createCovered();
  const spread = createSpread(interactive, covered.heap, signal);
  const notes = h("p", { class: "table-notes", tabindex: 0 });
  const hand = createHand(interactive);
  const names = ["table-score", "other-seats", "own-seat", "table-tools", "table-tools"];
  const [score, others, own, tools, handTools] = names.map((name) => h("div", { class: name }));
  const grid = h(
    "div",
    { class: "table-grid" },
    h("div", { class: "table-strip" }, score, covered.button, tools),
    notes,
    others,
    h("button", { class: "button read-table", type: "button", onclick: read }, t("table.read")),
    hand.element,
    spread.element,
    chooser.bar.element,
    h("div", { class: "table-foot" }, own, handTools),
  );
  return {
    element: fill(element, grid),
    kept: createKeeper(),
    chooser,
    covered,
    spread,
    notes,
    hand,
    score,
    others,
    own,
    tools,
    handTools,
  };
}

/** @param {Scene} scene @param {TableState} state */
function draw(scene, state) {
  const { element, kept, chooser, covered, spread, notes, hand, score, others, own } = scene.parts;
  const focused = element.contains(document.activeElement);
  const players = state.hand_counts.length;
  scene.shown = state;
  if (!scene.inset) starPrizes(state.rules);
  patch(notes, notesOn(state).join(" ") || null);
  notes.hidden = !notes.textContent;
  covered.render(state);
  set(element, {
    "data-players": players,
    "data-many": players >= MANY_PLAYERS,
    "data-open": Array.isArray(state.hands),
  });
  arrange(score, [scoreboard(kept, state)]);
  arrange(others, otherSeats(kept, state));
  arrange(own, ownSeat(kept, state));
  spread.render(state);
  hand.render(state);
  chooser.update(state);
  markPieces(element, "highlighted", scene.highlighted);
  if (focused && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
}

/** Only the hand and the table's cards, unless others' cards change in sight too. @param {Scene} scene @param {TableState} state */
function drawCards(scene, state) {
  const { element, spread, hand } = scene.parts;
  const held = scene.shown?.hand_counts ?? [];
  const dealt = state.hand_counts.some((count, seat) => count > held[seat]);
  if (dealt || Array.isArray(state.hands)) return draw(scene, state);
  const focused = element.contains(document.activeElement);
  spread.render(state);
  hand.render(state);
  if (focused && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
}

/** @param {TableState} state */
const plays = (state) => state.history?.length ?? 0;

/** @param {Scene} scene @param {TableState} state @param {AbortSignal} cut */
async function actOut(scene, state, cut) {
  const { element, chooser } = scene.parts;
  const from = scene.shown;
  if (state.concealed && !from?.concealed) forgetAnnounced();
  const news = from && (from.hand_index !== state.hand_index || plays(from) < plays(state));
  if (!news || from.seat !== state.seat) return draw(scene, state);
  /** @type {import("./playback/playback.js").Stage} */
  const stage = {
    root: element,
    draw: (next) => draw(scene, next),
    drawCards: (next) => drawCards(scene, next),
    say: (text) => chooser.say(text),
    signal: cut,
  };
  element.setAttribute("data-moving", "");
  try {
    await chooser.locked(() => skippable(element, () => playBack(stage, from, state)));
    chooser.say("");
    if (chooser.referee.options) announce(describeNews(from, state));
  } catch (error) {
    if (!isAbort(error)) throw error;
  } finally {
    element.removeAttribute("data-moving");
  }
}

/** @param {Scene} scene @param {() => unknown} read @param {AbortSignal} [signal] */
function listen(scene, read, signal) {
  const { element, chooser } = scene.parts;
  element.addEventListener("click", ({ target }) => {
    const piece = target instanceof Element && target.closest(".piece");
    if (!(piece instanceof HTMLElement)) return;
    // A notice stands where the words about this card are wanted.
    if (chooser.active) element.querySelector(".toast")?.remove();
    chooser.tap(piece);
  });
  if (chooser.referee.options) {
    enableDragging(element, chooser);
    enableKeys(element, { clear: () => chooser.select(NOTHING), read }, signal);
  }
  settingsEvents.addEventListener("change", () => scene.shown && draw(scene, scene.shown), { signal });
}

/** @param {import("./choosing/chooser.js").Referee & {signal?: AbortSignal, rules?: TableState["rules"], inset?: boolean}} [referee] `rules` serve for states that have none. An `inset` lies over another page's table, and stars the same cards. */
export function createTable({ signal, rules, inset = false, ...referee } = {}) {
  /** @type {() => unknown} */
  const read = () => scene.shown && announce(describeTable(scene.shown).join(" "));
  /** @type {Scene} */
  const scene = { parts: createParts(referee, read, signal), inset, shown: undefined, highlighted: null };
  const { element, chooser, tools, handTools } = scene.parts;
  let queue = Promise.resolve();
  let acting = new AbortController();
  listen(scene, read, signal);
  signal?.addEventListener("abort", () => {
    acting.abort();
    if (!inset) starPrizes();
    forgetAnnounced();
  });

  return {
    element,
    /** For the caller's buttons: `tools` in the top strip, `handTools` by the person's own seat. */
    tools,
    handTools,
    /** Shows a state at once, cutting short whatever is being acted out. @param {TableState} state */
    render(state) {
      acting.abort();
      acting = new AbortController();
      clearStage(element);
      draw(scene, { rules, ...state });
    },
    /** Acts out the plays that lead to a state, after any that are under way. @param {TableState} state */
    show(state) {
      const cut = acting.signal;
      const step = async () => {
        if (!cut.aborted && !signal?.aborted) await actOut(scene, { rules, ...state }, cut);
      };
      queue = queue.then(step, step);
      return queue;
    },
    say: chooser.say.bind(chooser),
    advise: chooser.advise.bind(chooser),
    select: chooser.select.bind(chooser),
    selectMove: (/** @type {string} */ move) => chooser.select(selectionOf(move)),
    /** @param {Highlight} pieces */
    highlight(pieces) {
      scene.highlighted = pieces;
      markPieces(element, "highlighted", pieces);
    },
  };
}
