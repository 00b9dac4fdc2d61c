/** Shows how one state became the next: each card is shown, what it takes is marked, and the cards travel. */

import { all } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { markPieces } from "../choosing/chooser.js";
import { parseMove } from "../moves.js";
import { seatName } from "../seats/names.js";
import { momentsOf } from "./moment.js";
import { floatCard, fly, middleOf, paced, pause } from "./motion.js";
import { describePlay } from "./narrate.js";
import { sound } from "./sound.js";

/** @typedef {import("../../types.js").TableState} TableState */
/** @typedef {import("../../types.js").Play} Play */
/**
 * @typedef {object} Stage
 * @property {HTMLElement} root
 * @property {(state: TableState) => void} draw
 * @property {(text: string) => void} say
 * @property {AbortSignal} signal Aborts when the table is wanted for something else.
 */

/** After a long absence, only this many moves are acted out. */
const MOST_PLAYS = 6;
const PILE_CARD = 26;
const MOMENT_MS = 1200;

/** @param {Stage} stage @param {number} ms */
async function wait({ signal }, ms) {
  await pause(ms);
  signal.throwIfAborted();
}

/** Takes away whatever an interrupted playback left. @param {HTMLElement} root */
export function clearStage(root) {
  for (const card of all(root, ".floating, .moment")) card.remove();
  for (const card of all(root, ".awaited")) card.classList.remove("awaited");
  markPieces(root, "marked", null);
}

/** Every face-up card in play, by name. @param {HTMLElement} root */
function faces(root) {
  return new Map(all(root, "[data-face]:not(.floating)").map((face) => [face.dataset.face ?? "", face]));
}

/** @param {HTMLElement} root @param {number | null} seat */
function seatOf(root, seat) {
  return middleOf(root.querySelector(`[data-seat="${seat}"]`) ?? root, PILE_CARD);
}

/** Where captured cards go. Not every seat has room for its pile. @param {HTMLElement} root @param {number | null} seat */
function pileOf(root, seat) {
  const [pile] = all(root, `[data-seat="${seat}"] .pile`);
  return pile?.offsetWidth ? middleOf(pile, pile.offsetWidth) : seatOf(root, seat);
}

/** Where another player holds up a card: at the table's edge, before their seat. @param {HTMLElement} root @param {number} seat @param {number} index */
function showingPlace(root, seat, index) {
  const table = (root.querySelector(".table-spread") ?? root).getBoundingClientRect();
  const from = seatOf(root, seat);
  const width = Math.min(92, Math.max(60, table.width / 6));
  const clamp = (/** @type {number} */ value, /** @type {number} */ low, /** @type {number} */ high) =>
    Math.max(low, Math.min(high, value));
  const x = clamp(from.x + (PILE_CARD - width) / 2, table.left - width / 2, table.right - width / 2);
  const y = clamp(from.y - width / 2, table.top - width * 0.95, table.bottom - width * 1.4);
  return new DOMRect(x + index * width * 0.45, y, width, width * 1.4);
}

/**
 * Draws a state, with each card travelling from where it was. Cards that are gone go to `taker`.
 * @param {Stage} stage
 * @param {TableState} next
 * @param {number | null} taker
 * @param {Map<string, DOMRect>} [held] Cards held up over the table.
 */
async function travel({ root, draw, signal }, next, taker, held = new Map()) {
  const before = new Map([...faces(root)].map(([card, face]) => [card, face.getBoundingClientRect()]));
  for (const [card, place] of held) before.set(card, place);
  draw(next);
  const after = faces(root);
  const stock = middleOf(root.querySelector(".stock .card") ?? root, PILE_CARD);
  let dealt = 0;
  const flights = [...after].map(([card, lands]) => {
    const [from, to] = [before.get(card), lands.getBoundingClientRect()];
    if (!from) return fly(root, { card: null, from: stock, to, lands, delay: 50 * dealt++ });
    return Math.hypot(from.x - to.x, from.y - to.y) > 16 && fly(root, { card, from, to, lands });
  });
  const gone = [...before].filter(
    ([card]) => taker !== null && !after.has(card) && !next.hand.includes(card),
  );
  const to = pileOf(root, taker);
  const taken = gone.map(([card, from], index) =>
    fly(root, { card, from, to, delay: Math.min(index, 6) * 35 }),
  );
  await Promise.all([...flights, ...taken]);
  signal.throwIfAborted();
}

/** @param {Stage} stage @param {Play} play @param {TableState} before @param {TableState} next */
async function actOut(stage, play, before, next) {
  const { root, say } = stage;
  const { verb, played, loose, builds } = parseMove(play.move);
  /** @type {Map<string, DOMRect>} */
  const held = new Map();
  say(describePlay(next, play));
  if (play.refused) return wait(stage, 1800);
  if ((play.seat !== next.seat || next.watching) && paced(1)) {
    const open = faces(root);
    const shown = played.map((card, index) => {
      const to = showingPlace(root, play.seat, index);
      const from = open.get(card)?.getBoundingClientRect() ?? seatOf(root, play.seat);
      const lands = floatCard(root, card, to);
      open.get(card)?.classList.add("awaited");
      lands.classList.add("held-up");
      held.set(card, to);
      fly(root, { card, from, to, lands });
      return lands;
    });
    await wait(stage, verb === "trail" ? 950 : 800);
    markPieces(root, "marked", { loose, builds });
    if (verb !== "trail") await wait(stage, Math.min(1500, 700 + 150 * (loose.length + builds.length)));
    markPieces(root, "marked", null);
    for (const card of shown) card.remove();
  }
  sound(play.sweep ? "sweep" : verb === "trail" ? "card" : verb);
  await travel(stage, next, play.seat, held);
  if (play.dealt && next.last_deal) say(t("table.last_deal"));
  for (const moment of paced(1) ? momentsOf(play, before, next) : []) {
    moment.style.setProperty("--lasts", `${paced(MOMENT_MS)}ms`);
    root.append(moment);
    await wait(stage, MOMENT_MS);
    moment.remove();
  }
}

/**
 * Takes the table from `shown` to `next` through the plays between them.
 * @param {Stage} stage
 * @param {TableState} shown
 * @param {TableState} next
 */
export async function playBack(stage, shown, next) {
  const history = next.history ?? [];
  const newDeal = shown.hand_index !== next.hand_index;
  const seen = newDeal ? 0 : (shown.history?.length ?? 0);
  const first = Math.max(seen, history.length - MOST_PLAYS);
  const start = newDeal ? next : shown;

  /** The table before a play, as far as the history tells. @param {number} index @returns {TableState} */
  function before(index) {
    const { seat, table_before, builds_before } = history[index];
    const gone = history
      .slice(seen, index)
      .flatMap((play) => (play.refused ? [] : parseMove(play.move).played));
    return {
      ...start,
      turn: seat,
      hand: start.hand.filter((card) => !gone.includes(card)),
      table: table_before ?? start.table,
      builds: builds_before ?? start.builds,
      history: history.slice(0, index),
    };
  }

  if (newDeal) {
    stage.draw({ ...next, hand: [], table: [], builds: [], history: [] });
    await travel(stage, first < history.length ? before(first) : next, null);
  } else if (first > seen) stage.draw(before(first));

  const leftovers =
    first < history.length && next.result?.leftovers.cards.length ? next.result.leftovers : null;
  const last = leftovers ? { ...next, table: leftovers.cards, builds: [], counts: shown.counts } : next;
  for (let index = first; index < history.length; index++) {
    await actOut(stage, history[index], before(index), index + 1 < history.length ? before(index + 1) : last);
  }
  if (leftovers && leftovers.seat !== null) {
    stage.say(t("count.leftovers", { name: seatName(next, leftovers.seat), count: leftovers.cards.length }));
    markPieces(stage.root, "marked", { loose: leftovers.cards });
    await wait(stage, 1400);
    markPieces(stage.root, "marked", null);
    await travel(stage, next, leftovers.seat);
  }
  stage.draw(next);
}
