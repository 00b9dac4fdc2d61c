/** The cards that can be chosen: those on the table and those in the hand. */

import { arrange, fill, h, set } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { buildElement } from "./build.js";
import { cardElement } from "./cards/card.js";
import { createLayout, readingOrder } from "./layout.js";
import { isOurs, seatName } from "./seats/names.js";

/** @typedef {import("../types.js").TableState} TableState */

/** Makes pieces, and hands the same element back for as long as it looks the same. @param {boolean} interactive */
function pieceMaker(interactive) {
  /** @type {Map<string, HTMLElement>} */
  const made = new Map();
  /** @param {string} look @param {import("../kit/dom.js").Attributes} data @param {() => Node} picture */
  return (look, data, picture) => {
    const attributes = { class: "piece", ...data };
    const piece =
      made.get(look) ??
      (interactive
        ? h("button", { ...attributes, type: "button" }, picture())
        : h("div", attributes, picture()));
    made.set(look, piece);
    return piece;
  };
}

/** The loose cards and builds. @param {boolean} interactive @param {HTMLElement} underlay Lies beneath the middle row. @param {AbortSignal} [signal] */
export function createSpread(interactive, underlay, signal) {
  const cards = h("div", { class: "spread-cards" });
  const empty = h("p", { class: "spread-empty" }, t("table.empty"));
  const label = t("table.table");
  const element = h(
    "div",
    { class: "table-spread", role: "group", "aria-label": label, tabindex: interactive ? null : 0 },
    cards,
    empty,
  );
  const make = pieceMaker(interactive);
  const layOut = createLayout();
  /** @type {(import("./layout.js").Piece & {element: HTMLElement})[]} */
  let pieces = [];

  function place() {
    const margin = 12;
    const { grid, places } = layOut(pieces, element.offsetWidth - margin, element.offsetHeight - margin);
    for (const name of /** @type {const} */ (["card", "gap", "pitch"])) {
      cards.style.setProperty(`--${name}`, `${grid[name]}px`);
    }
    cards.style.setProperty("--columns", String(grid.columns));
    cards.style.setProperty("--rows", String(grid.rows));
    cards.classList.toggle("cropped", grid.pitch < grid.card * 1.4 + 2);
    const placed = pieces.map((piece) => ({
      ...piece,
      .../** @type {import("./layout.js").Place} */ (places.get(piece.key)),
    }));
    for (const { element, row, column, span } of placed) {
      element.style.gridArea = `${row + 1} / ${column + 1} / auto / span ${span}`;
    }
    underlay.style.gridRow = String(Math.floor(grid.rows / 2) + 1);
    arrange(cards, [underlay, ...placed.sort(readingOrder).map((piece) => piece.element)]);
  }

  /** @param {TableState} state */
  function render(state) {
    const loose = state.table.map((card) => {
      const piece = make(card, { "data-card": card }, () => cardElement(card));
      return { key: card, span: 1, parts: [card], element: piece };
    });
    const builds = state.builds.map((build) => {
      const owner = seatName(state, build.owner);
      const data = { "data-build": build.value, "data-ours": isOurs(state, build.owner) };
      const piece = make(JSON.stringify([build, owner, data]), data, () => buildElement(build, owner));
      return { key: `[${build.value}]`, span: 2, parts: build.cards, element: piece };
    });
    pieces = [...loose, ...builds];
    empty.hidden = pieces.length > 0;
    place();
  }

  const resizing = new ResizeObserver(() => requestAnimationFrame(place));
  resizing.observe(element);
  signal?.addEventListener("abort", () => resizing.disconnect());
  return { element, render };
}

/** The viewer's own cards. @param {boolean} interactive */
export function createHand(interactive) {
  const element = h("div", { class: "hand", role: "group" });
  const make = pieceMaker(interactive);

  /** @param {TableState} state */
  function render({ hand, hand_counts, seat, concealed, watching, names }) {
    const count = watching ? hand_counts[seat] : hand.length;
    element.style.setProperty("--held", String(Math.max(4, count)));
    set(element, { "aria-label": watching ? names?.[seat] : t("table.your_hand") });
    if (concealed || hand.length < count) return void fill(element, Array(count).fill(null).map(cardElement));
    const pieces = hand.map((card) => make(card, { "data-card": card }, () => cardElement(card)));
    arrange(element, pieces);
  }

  return { element, render };
}
