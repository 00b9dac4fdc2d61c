/** Shows how one state became the next: each card is shown, what it takes is marked, and the cards travel. */

import { all, setNumbers } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { markPieces } from "../choosing/marks.js";
import { parseMove } from "../moves.js";
import { seatName } from "../seats/names.js";
import { featOf, momentsOf } from "./moment.js";
import { floatCard, fly, mayMove, paced, pause } from "./motion.js";
import { describePlay } from "./narrate.js";
import { sound } from "./sound.js";
import { faces, seatOf, travel } from "./travel.js";
import { vibrate } from "./vibration.js";

/** @typedef {import("../../types.js").TableState} TableState */
/** @typedef {import("../../types.js").Play} Play */
/**
 * @typedef {object} Stage
 * @property {HTMLElement} root
 * @property {(state: TableState) => void} draw
 * @property {(state: TableState) => void} drawCards
 * @property {(text: string) => void} say
 * @property {AbortSignal} signal Aborts when the table is wanted for something else.
 */

/** After a long absence, only this many moves are acted out. */
const MOST_PLAYS = 6;
/** Steps that each take some work are this far apart, so that no frame has two. */
const FRAME_MS = 35;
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

/** Where another player holds up a card: by their seat, clear of the table's cards. @param {HTMLElement} root @param {number} seat @param {number} index */
function showingPlace(root, seat, index) {
  const table = (root.querySelector(".table-spread") ?? root).getBoundingClientRect();
  const felt = root.getBoundingClientRect();
  const from = seatOf(root, seat);
  const width = Math.min(92, Math.max(60, table.width / 6));
  const clamp = (/** @type {number} */ value, /** @type {number} */ low, /** @type {number} */ high) =>
    Math.max(low, Math.min(high, value));
  const [left, right] = [
    Math.max(felt.left, table.left - width * 0.9),
    Math.min(felt.right - width, table.right),
  ];
  const x = clamp(from.x + (from.width - width) / 2, left, right);
  const highest = Math.max(felt.top + 4, table.top - width * 1.35);
  const y = clamp(from.y - width, highest, table.bottom);
  return new DOMRect(x + index * width * 0.45, y, width, width * 1.4);
}

/** Another player's card is held up, and what it takes is marked. Answers with where each card then is. @param {Stage} stage @param {Play} play */
async function holdUp(stage, { seat, move }) {
  const { root } = stage;
  const { verb, played, loose, builds } = parseMove(move);
  const open = faces(root);
  const flights = played.map((card, index) => {
    const from = open.get(card)?.getBoundingClientRect() ?? seatOf(root, seat);
    const to = showingPlace(root, seat, index);
    open.get(card)?.classList.add("awaited");
    return { card, from, to, lands: floatCard(root, card, to) };
  });
  for (const { lands } of flights) lands.classList.add("held-up");
  fly(root, flights);
  await wait(stage, verb === "trail" ? 950 : 800);
  markPieces(root, "marked", { loose, builds });
  if (verb !== "trail") await wait(stage, Math.min(1500, 700 + 150 * (loose.length + builds.length)));
  markPieces(root, "marked", null);
  for (const { lands } of flights) lands.remove();
  return new Map(flights.map(({ card, to }) => [card, to]));
}

/** @param {Stage} stage @param {HTMLElement[]} moments */
async function celebrate(stage, moments) {
  for (const moment of moments) {
    await wait(stage, FRAME_MS);
    if (!paced(1)) return;
    stage.root.append(setNumbers(moment, { lasts: paced(MOMENT_MS) }, "ms"));
    await wait(stage, MOMENT_MS);
    moment.remove();
  }
}

/** @param {Stage} stage @param {Play} play @param {TableState} before @param {TableState} next */
async function actOut(stage, play, before, next) {
  stage.signal.throwIfAborted();
  const { verb } = parseMove(play.move);
  const own = play.seat === next.seat && !next.watching;
  stage.say(describePlay(next, play));
  if (play.refused) return wait(stage, 1800);
  await wait(stage, FRAME_MS);
  const held = !own && paced(1) ? await holdUp(stage, play) : undefined;
  const feat = featOf(play, before);
  sound(feat ?? (verb === "trail" ? "card" : verb));
  if (own) vibrate(feat ?? (verb === "capture" ? verb : "card"));
  await travel(stage, next, play.seat, held);
  if (play.dealt && next.last_deal) stage.say(t("table.last_deal"));
  if (paced(1)) await celebrate(stage, momentsOf(play, before, next));
}

/** @param {Stage} stage @param {TableState} dealt */
async function deal(stage, dealt) {
  const hand_counts = dealt.hand_counts.map(() => 0);
  stage.draw({ ...dealt, hand: [], table: [], builds: [], history: [], covered: [], hand_counts });
  if (mayMove()) sound("deal");
  await travel(stage, dealt, null);
}

/** @param {Stage} stage @param {TableState} next @param {string[]} cards @param {number} seat */
async function giveLeftovers(stage, next, cards, seat) {
  stage.say(t("count.leftovers", { name: seatName(next, seat), count: cards.length }));
  markPieces(stage.root, "marked", { loose: cards });
  await wait(stage, 1400);
  markPieces(stage.root, "marked", null);
  await travel(stage, next, seat);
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
      concealed: next.concealed,
      turn: seat,
      hand: start.hand.filter((card) => !gone.includes(card)),
      table: table_before ?? start.table,
      builds: builds_before ?? start.builds,
      history: history.slice(0, index),
    };
  }

  if (newDeal) await deal(stage, first < history.length ? before(first) : next);
  else if (first > seen) stage.draw(before(first));

  const leftovers =
    first < history.length && next.result?.leftovers.cards.length ? next.result.leftovers : null;
  const last = leftovers ? { ...next, table: leftovers.cards, builds: [], counts: shown.counts } : next;
  for (let index = first; index < history.length; index++) {
    await actOut(stage, history[index], before(index), index + 1 < history.length ? before(index + 1) : last);
  }
  if (leftovers && leftovers.seat !== null) await giveLeftovers(stage, next, leftovers.cards, leftovers.seat);
  await wait(stage, FRAME_MS);
  stage.draw(next);
}
