/** What surrounds the cards: the players, the stock and the score. */

import { arrange, h, set } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { settings } from "../../store/settings.js";
import { cardElement, cardRow } from "../cards/card.js";
import { faceOf } from "./characters.js";
import { colourOf, isOurs, seatName, sideLabels, sideNames, sideOf, sidesFrom, sidesOf } from "./names.js";
import { pileElement } from "./pile.js";

/** @typedef {import("../../types.js").TableState} TableState */
/** @typedef {import("../../types.js").Counts} Counts */
/** @typedef {import("../../kit/dom.js").Keeper} Keeper */

/** @param {Counts} counts */
export function describeCounts(counts) {
  const sweeps = counts.sweeps ? t("table.sweeps", { count: counts.sweeps }) : "";
  return `${t("table.counts", counts)} ${sweeps}`.trim();
}

/** @param {Counts} counts */
function countsElement(counts) {
  const label = describeCounts(counts);
  return h(
    "span",
    { class: "seat-counts", role: "img", "aria-label": label, title: label },
    h("span", null, h("i", { class: "pile-mark" }), counts.cards),
    h("span", null, h("i", null, "♠\ufe0e"), counts.spades),
    h("span", null, h("i", { class: "prize-mark" }, "★"), counts.prizes),
    counts.sweeps > 0 && h("span", { class: "sweeps" }, h("i", null, "≋"), counts.sweeps),
  );
}

/** @param {number | Parameters<typeof cardRow>[0]} held How many, or which if they are open. */
function heldCards(held) {
  if (Array.isArray(held)) return h("span", { class: "seat-cards open" }, cardRow(held));
  const attributes = { class: "seat-cards", role: "img", "aria-label": t("table.holds", { count: held }) };
  return h(
    "span",
    attributes,
    Array.from({ length: held }, () => h("i")),
  );
}

/** A word beside a name. @param {TableState} state @param {number} seat */
function tagOf(state, seat) {
  const partner = !state.watching && seat !== state.seat && isOurs(state, seat);
  return (
    state.tags?.[seat] ?? (partner && seatName(state, seat) !== t("table.partner") && t("table.partner"))
  );
}

/** @param {TableState} state @param {number} seat */
function seatFace(state, seat) {
  const dealer = { class: "dealer", role: "img", "aria-label": t("table.dealer"), title: t("table.dealer") };
  const mark = state.dealer === seat && h("span", dealer, t("table.dealer_mark"));
  return h("span", { class: "seat-face" }, faceOf(state, seat), mark);
}

/** @param {string} name @param {string | false} tag */
function seatTitle(name, tag) {
  const named = h("bdi", { class: "seat-name", title: name }, name);
  return h("span", { class: "seat-title" }, named, tag && h("span", { class: "tag" }, tag));
}

/** @param {number} total */
function seatTotal(total) {
  const label = t("table.seat_total", { count: total });
  return h("b", { class: "seat-total", role: "img", "aria-label": label }, total);
}

/** A move changes little of a seat, so each part is kept. @param {Keeper} kept @param {TableState} state @param {number} seat @param {string} place */
function seatElement(kept, state, seat, place) {
  const side = sideOf(state, seat);
  const counts = state.counts?.[side];
  const name = state.names?.[seat] || seatName(state, seat);
  const tag = tagOf(state, seat);
  // The strip above has room for two sides' scores. More stand by their players.
  const total = sidesOf(state).length > 2 ? state.totals?.[side] : undefined;
  const held = Array.isArray(state.hands) ? state.hands[seat] : state.hand_counts[seat];
  /** @type {Keeper} */
  const part = (slot, facts, draw) => kept(`${slot} ${seat}`, facts, draw);
  const element = part("seat", place, () => h("div", { class: `seat ${place}`, "data-seat": seat }));
  set(element, {
    "data-ours": isOurs(state, seat),
    "data-colour": colourOf(state, seat),
    "aria-current": state.turn === seat ? "true" : null,
  });
  return arrange(element, [
    part("face", [name, state.levels, state.dealer === seat], () => seatFace(state, seat)),
    part("title", [name, tag], () => seatTitle(name, tag)),
    total !== undefined && part("total", total, () => seatTotal(total)),
    seat !== state.seat && part("held", held, () => heldCards(held)),
    counts && settings().counts && part("counts", counts, () => countsElement(counts)),
    counts && part("pile", [counts.cards, counts.sweeps], () => pileElement(counts)),
  ]);
}

/** In the order of play: on the viewer's left, across the table, and on the right. @param {Keeper} kept @param {TableState} state */
export function otherSeats(kept, state) {
  const others = state.hand_counts.length - 1;
  const seats = Array.from({ length: others }, (_, index) => {
    const place = others < 2 ? "top" : index === 0 ? "left" : index === others - 1 ? "right" : "top";
    return seatElement(kept, state, (state.seat + 1 + index) % (others + 1), place);
  });
  const across = kept("across", null, () => h("div", { class: "far-seats" }));
  arrange(across, others < 2 ? seats : seats.slice(1, -1));
  return others < 2 ? [across] : [seats[0], across, seats[others - 1]];
}

/** The viewer's seat, and the stock beside it. @param {Keeper} kept @param {TableState} state */
export function ownSeat(kept, state) {
  const { stock_count: count, last_deal: isLast } = state;
  return [
    seatElement(kept, state, state.seat, "bottom"),
    count !== undefined && kept("stock", [count, isLast, settings().back], () => stockElement(count, isLast)),
  ];
}

/** @param {number} count */
function stockElement(count, isLast = false) {
  return h(
    "div",
    {
      class: "stock",
      role: "img",
      "aria-label": t("table.stock_left", { count }),
      "data-empty": count === 0,
    },
    cardElement(null),
    h("span", null, h("small", null, t(isLast ? "table.last_deal" : "table.stock")), h("b", null, count)),
  );
}

/** A name that keeps its number, as in "Greedy 2", when it is cut short. @param {string} name */
function shortenable(name) {
  const [, start = name, number] = /^(.+?)( \d)$/u.exec(name) ?? [];
  return [h("bdi", null, start), number];
}

/** @param {Keeper} kept @param {TableState} state */
export function scoreboard(kept, state) {
  const { totals, target, hands, hand_index, seat, watching, rules } = state;
  const facts = [totals, target, hands, hand_index, seat, watching, rules?.lowest_wins];
  return (
    totals && kept("score", [facts, sideNames(state), sidesFrom(state)], () => scoreElement(state, totals))
  );
}

/** @param {TableState} state @param {number[]} totals */
function scoreElement(state, totals) {
  const { target, hands, hand_index } = state;
  const [names, labels] = [sideNames(state), sideLabels(state)];
  const ours = sideOf(state, state.seat);
  /** @param {string} label @param {string | number} value @param {import("../../kit/dom.js").Attributes} attributes */
  const cell = (label, value, attributes) =>
    h("div", attributes, h("dt", null, shortenable(label)), h("dd", null, value));
  const sides = sidesFrom(state).map((side, colour) =>
    cell(labels[side], totals[side], {
      "data-side": side,
      "data-ours": side === ours,
      "data-colour": colour,
      title: names[side],
    }),
  );
  return h(
    "dl",
    { class: "scoreboard", "data-crowded": sides.length > 2 },
    sides,
    target
      ? cell(t(state.rules?.lowest_wins ? "table.ends_at" : "table.target"), target, { class: "goal" })
      : null,
    typeof hands === "number" &&
      cell(t("table.hand"), `${(hand_index ?? 0) + 1}/${hands}`, { class: "goal" }),
  );
}
