/**
 * Checks a revealed shuffle. The deal is worked out again here, as the manual specifies it,
 * since a check that asked the server would prove nothing.
 */

import { sha256, sha256Words } from "../../../kit/sha256.js";
import { faceValue, PACK } from "../../../table/cards/card.js";
import { parseMove } from "../../../table/moves.js";

/** @typedef {import("../../../types.js").RulesChoice["switches"]} Switches */
/** @typedef {{hands: string[][], table: string[], covered: string[], stock: string[]}} Deal */

const MOST_COVERS = 3;
/** @type {Record<string, number>} */
const HIGH_CASSINOS = { "2S": 15, TD: 16 };

/** A source of uniform numbers below a bound. @param {string} seed */
function stream(seed) {
  /** @type {number[]} */
  const words = [];
  let block = 0;
  return (/** @type {number} */ bound) => {
    for (;;) {
      if (words.length === 0) words.push(...sha256Words(`${seed}:${block++}`));
      const word = Number(words.shift());
      if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
    }
  };
}

/** @param {string[]} cards @param {(bound: number) => number} below */
function shuffled([...cards], below) {
  for (let last = cards.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  return cards;
}

/** What a card on the table can count. @param {string} card @param {Switches} switches */
function valuesOf(card, { courts, high_cards }) {
  const rank = faceValue(card);
  if (rank === 1 && (high_cards === "ace" || high_cards === "either")) return [1, 14];
  if (high_cards === "either" && card in HIGH_CASSINOS) return [rank, HIGH_CASSINOS[card]];
  return courts === "valued" || rank <= 10 ? [rank] : [];
}

/** No pair, and no card that is the sum of others. @param {string[]} table @param {Switches} switches */
function isClean(table, switches) {
  return table.every((card) => {
    const others = table.filter((other) => other !== card);
    const sums = [0];
    for (const other of others) {
      sums.push(...valuesOf(other, switches).flatMap((value) => sums.map((sum) => sum + value)));
    }
    const isPaired = others.some((other) => faceValue(other) === faceValue(card));
    return !isPaired && !valuesOf(card, switches).some((value) => sums.includes(value));
  });
}

/** @param {string} seed @param {number} players @param {number} dealer @param {Switches} switches @returns {Deal} */
export function deal(seed, players, dealer, switches) {
  const below = stream(seed);
  const pack = shuffled(PACK, below);
  const cut = below(pack.length);
  let stock = [...pack.slice(cut), ...pack.slice(0, cut)];
  /** @type {string[][]} */
  const hands = Array.from({ length: players }, () => []);
  /** @type {string[]} */
  let table = [];
  const opening = players === 5 ? 2 : 4;
  for (let step = 1; step <= 2 * players; step++) {
    if (step % players === 0 && table.length < opening) table.push(...stock.splice(0, 2));
    hands[(dealer + step) % players].push(...stock.splice(0, 2));
  }
  /** @type {string[]} */
  const covered = [];
  while (switches.opening !== "as_dealt" && !isClean(table, switches)) {
    if (switches.opening === "covered" && covered.length < MOST_COVERS * opening) covered.push(...table);
    else stock = shuffled([...table, ...stock], below);
    table = stock.splice(0, opening);
  }
  return { hands, table, covered, stock };
}

/**
 * Whether every card that was played is one that this deal gave its player.
 * @param {Deal} cards
 * @param {number} dealer
 * @param {import("../../../types.js").Play[]} history
 * @param {boolean} stopped A side counted out, so not every card was played.
 */
function explains({ hands, table, stock }, dealer, history, stopped) {
  if (!table.every((card) => history[0]?.table_before?.includes(card))) return false;
  for (const { seat, move, drew, dealt } of history.filter((play) => !play.refused)) {
    const { played } = parseMove(move);
    if (!played.every((card) => hands[seat].includes(card))) return false;
    hands[seat] = [...hands[seat].filter((card) => !played.includes(card)), ...stock.splice(0, Number(drew))];
    for (let step = 1; dealt && step <= 2 * hands.length; step++) {
      hands[(dealer + step) % hands.length].push(...stock.splice(0, 2));
    }
  }
  return stopped || (stock.length === 0 && hands.every((hand) => hand.length === 0));
}

/**
 * A host's device sees the others' randomness first, so with a value of its own it could choose the deal.
 * @param {import("../../../types.js").Seat[]} seats
 * @param {import("../../../types.js").Shuffle} shuffle
 */
function isOnlyOfGuests(seats, { contributors, randomness }) {
  const guests = seats.filter(
    ({ kind, host }, seat) => kind === "human" && !host && contributors.includes(seat),
  );
  return (
    guests.length === randomness.length &&
    seats.some(({ kind, host, local }) => kind === "human" && host && !local)
  );
}

/**
 * "mixed": all is well, and this browser's randomness went in, or it dealt. "sound": all is well, without it. Else the fault.
 * @param {import("../../../types.js").GameState} state At the end of a hand.
 * @param {import("../../../types.js").Shuffle} shuffle
 * @param {import("../../../store/pledges.js").Pledge} [pledge]
 */
export function checkShuffle({ seats, dealer, rules, history, result, relay }, shuffle, pledge) {
  const { secret, commitment, randomness } = shuffle;
  if (sha256(secret) !== (pledge?.commitment ?? commitment)) return "wrong_secret";
  const cards = deal([secret, ...randomness].join(":"), seats.length, Number(dealer), rules.switches);
  if (!explains(cards, Number(dealer), history, Boolean(result?.counted_out))) return "wrong_cards";
  if (relay?.hosting) return "mixed";
  if (relay && !isOnlyOfGuests(seats, shuffle)) return "sound";
  return pledge && randomness.includes(pledge.randomness) ? "mixed" : "sound";
}
