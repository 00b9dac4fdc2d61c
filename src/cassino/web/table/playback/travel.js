/** Draws a state so that each card is seen going from where it was. */

import { all } from "../../kit/dom.js";
import { fly, glide, mayMove, middleOf } from "./motion.js";

/** @typedef {import("./motion.js").Flight} Flight */

const PILE_CARD = 26;
/** The most that dealing takes, and the most between two of its cards. */
const [DEAL_MS, DEALT_CARD_MS] = [900, 70];

/** Every face-up card in play, by name. @param {HTMLElement} root */
export function faces(root) {
  return new Map(all(root, "[data-face]:not(.floating)").map((face) => [face.dataset.face ?? "", face]));
}

/** @param {HTMLElement} root @param {number | null} seat */
export function seatOf(root, seat) {
  return middleOf(root.querySelector(`[data-seat="${seat}"]`) ?? root, PILE_CARD);
}

/** Where captured cards go. Not every seat has room for its pile. @param {HTMLElement} root @param {number | null} seat */
function pileOf(root, seat) {
  const [pile] = all(root, `[data-seat="${seat}"] .pile`);
  return pile?.offsetWidth ? middleOf(pile, pile.offsetWidth) : seatOf(root, seat);
}

/** The backs that each other player holds. @param {HTMLElement} root */
const heldBacks = (root) => all(root, ".seat-cards").map((held) => all(held, "i"));

/** From the stock, two at a time to each in turn. @param {HTMLElement} root @param {HTMLElement[][]} hands @returns {Flight[]} */
function dealing(root, hands) {
  const from = middleOf(root.querySelector(".stock .card") ?? root, PILE_CARD);
  const order = hands
    .flatMap((cards) => cards.map((lands, index) => ({ lands, round: Math.floor(index / 2) })))
    .sort((a, b) => a.round - b.round);
  const apart = Math.min(DEALT_CARD_MS, DEAL_MS / order.length);
  return order.map(({ lands }, index) => ({
    card: null,
    from,
    to: lands.getBoundingClientRect(),
    lands,
    delay: index * apart,
  }));
}

/**
 * @param {import("./playback.js").Stage} stage
 * @param {import("../../types.js").TableState} next
 * @param {number | null} taker Gets the cards that are gone.
 * @param {Map<string, DOMRect>} [held] Cards held up over the table.
 */
export async function travel({ root, draw, drawCards, signal }, next, taker, held = new Map()) {
  if (!mayMove()) return draw(next);
  const before = new Map([...faces(root)].map(([card, face]) => [card, face.getBoundingClientRect()]));
  for (const [card, place] of held) before.set(card, place);
  const lying = new Map(all(root, ".piece").map((piece) => [piece, piece.getBoundingClientRect()]));
  const had = heldBacks(root).map((backs) => backs.length);
  drawCards(next);

  // Everything is measured before anything moves, so that the page is laid out once.
  const after = faces(root);
  const staying = [...lying].filter(([piece]) => piece.isConnected);
  const glides = staying.map(([piece, from]) => ({ piece, from, to: piece.getBoundingClientRect() }));
  const moved = [...after].flatMap(([card, lands]) => {
    const [from, to] = [before.get(card), lands.getBoundingClientRect()];
    const carried = staying.some(([piece]) => piece.contains(lands));
    return from && !carried && Math.hypot(from.x - to.x, from.y - to.y) > 4
      ? [{ card, from, to, lands }]
      : [];
  });
  const fresh = [...after].flatMap(([card, face]) => (before.has(card) ? [] : [face]));
  const dealt = dealing(root, [
    ...heldBacks(root).map((backs, index) => backs.slice(had[index])),
    ...[".seat", ".spread-cards", ".hand"].map((place) => fresh.filter((face) => face.closest(place))),
  ]);
  const pile = pileOf(root, taker);
  const taken = [...before]
    .filter(([card]) => taker !== null && !after.has(card) && !next.hand.includes(card))
    .map(([card, from], index) => ({ card, from, to: pile, delay: Math.min(index, 6) * 35 }));

  const flying = fly(root, [...moved, ...dealt, ...taken]);
  for (const { piece, from, to } of glides)
    if (from.x !== to.x || from.y !== to.y || from.width !== to.width) glide(piece, from, to);
  await flying;
  signal.throwIfAborted();
  // The counts and the turn change as the cards arrive.
  draw(next);
}
