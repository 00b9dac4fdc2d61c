/** What surrounds the cards: the players, the stock and the score. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { settings } from "../../store/settings.js";
import { cardElement, cardRow } from "../cards/card.js";
import { faceOf } from "./characters.js";
import { colourOf, isOurs, seatName, sideLabels, sideNames, sideOf, sidesFrom, sidesOf } from "./names.js";
import { pileElement } from "./pile.js";

/** @typedef {import("../../types.js").TableState} TableState */
/** @typedef {import("../../types.js").Counts} Counts */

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

/** @param {TableState} state @param {number} seat */
function heldCards({ hands, hand_counts }, seat) {
  if (Array.isArray(hands)) return h("span", { class: "seat-cards open" }, cardRow(hands[seat]));
  const count = hand_counts[seat];
  const attributes = { class: "seat-cards", role: "img", "aria-label": t("table.holds", { count }) };
  return h(
    "span",
    attributes,
    Array.from({ length: count }, () => h("i")),
  );
}

/** A word beside a name. @param {TableState} state @param {number} seat */
function tagOf(state, seat) {
  const partner = !state.watching && seat !== state.seat && isOurs(state, seat);
  return (
    state.tags?.[seat] ?? (partner && seatName(state, seat) !== t("table.partner") && t("table.partner"))
  );
}

/** @param {TableState} state @param {number} seat @param {string} place */
export function seatElement(state, seat, place) {
  const side = sideOf(state, seat);
  const counts = state.counts?.[side];
  const name = state.names?.[seat] || seatName(state, seat);
  const tag = tagOf(state, seat);
  const dealer = { class: "dealer", role: "img", "aria-label": t("table.dealer"), title: t("table.dealer") };
  // The strip above has room for two sides' scores. More stand by their players.
  const total = sidesOf(state).length > 2 ? state.totals?.[side] : undefined;
  return h(
    "div",
    {
      class: `seat ${place}`,
      "data-seat": seat,
      "data-ours": isOurs(state, seat),
      "data-colour": colourOf(state, seat),
      "aria-current": state.turn === seat ? "true" : null,
    },
    h(
      "span",
      { class: "seat-face" },
      faceOf(state, seat),
      state.dealer === seat && h("span", dealer, t("table.dealer_mark")),
    ),
    h(
      "span",
      { class: "seat-title" },
      h("bdi", { class: "seat-name", title: name }, name),
      tag && h("span", { class: "tag" }, tag),
    ),
    total !== undefined &&
      h(
        "b",
        { class: "seat-total", role: "img", "aria-label": t("table.seat_total", { count: total }) },
        total,
      ),
    seat !== state.seat && heldCards(state, seat),
    counts && settings().counts && countsElement(counts),
    counts && pileElement(counts),
  );
}

/** In the order of play: on the viewer's left, across the table, and on the right. @param {TableState} state */
export function otherSeats(state) {
  const others = state.hand_counts.length - 1;
  const seats = Array.from({ length: others }, (_, index) => {
    const place = others < 2 ? "top" : index === 0 ? "left" : index === others - 1 ? "right" : "top";
    return seatElement(state, (state.seat + 1 + index) % (others + 1), place);
  });
  const across = h("div", { class: "far-seats" }, others < 2 ? seats : seats.slice(1, -1));
  return others < 2 ? [across] : [seats[0], across, seats[others - 1]];
}

/** @param {TableState} state */
export function stockElement({ stock_count: count, last_deal }) {
  if (count === undefined) return null;
  return h(
    "div",
    {
      class: "stock",
      role: "img",
      "aria-label": t("table.stock_left", { count }),
      "data-empty": count === 0,
    },
    cardElement(null),
    h("span", null, h("small", null, t(last_deal ? "table.last_deal" : "table.stock")), h("b", null, count)),
  );
}

/** A name that keeps its number, as in "Greedy 2", when it is cut short. @param {string} name */
function shortenable(name) {
  const [, start = name, number] = /^(.+?)( \d)$/u.exec(name) ?? [];
  return [h("bdi", null, start), number];
}

/** @param {TableState} state */
export function scoreboard(state) {
  const { totals, target, hands, hand_index } = state;
  if (!totals) return null;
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
