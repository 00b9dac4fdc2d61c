/** The cards that can be chosen: those on the table and those in the hand. */

import { arrange, fill, h, set, setNumbers } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { buildElement } from "./build.js";
import { cardElement } from "./cards/card.js";
import { createLayout } from "./layout.js";
import { colourOf, isOurs, seatName } from "./seats/names.js";

/** @typedef {import("../types.js").TableState} TableState */

/** Round the cards, for their rings. */
const MARGIN = 16;
/** What shows of the cards under a covered opening. */
const UNDERLAY = 24;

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

/** The loose cards and builds. @param {boolean} interactive @param {HTMLElement} underlay Shows from beneath the first row. @param {AbortSignal} [signal] */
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
    if (!element.offsetWidth) return arrange(cards, [underlay, ...pieces.map((piece) => piece.element)]);
    const above = underlay.hidden ? 0 : UNDERLAY;
    const { grid, places } = layOut(
      pieces,
      element.offsetWidth - MARGIN,
      element.offsetHeight - MARGIN - above,
    );
    const { card, gap, pitch, rows } = grid;
    setNumbers(cards, { card, gap, pitch, above }, "px");
    setNumbers(cards, { rows });
    cards.classList.toggle("cropped", pitch < card * 1.4 + 2);
    const placed = [...places].flatMap(([key, at]) =>
      pieces.filter((piece) => piece.key === key).map((piece) => setNumbers(piece.element, at)),
    );
    arrange(cards, [underlay, ...placed]);
  }

  /** @param {TableState} state */
  function render(state) {
    const loose = state.table.map((card) => {
      const piece = make(card, { "data-card": card }, () => cardElement(card));
      return { key: card, span: 1, parts: [card], element: piece };
    });
    const builds = state.builds.map((build) => {
      const owner = seatName(state, build.owner);
      const data = {
        "data-build": build.value,
        "data-ours": isOurs(state, build.owner),
        "data-colour": colourOf(state, build.owner),
      };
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
    setNumbers(element, { held: Math.max(4, count) });
    set(element, { "aria-label": watching ? names?.[seat] : t("table.your_hand") });
    if (concealed || hand.length < count) return void fill(element, Array(count).fill(null).map(cardElement));
    const pieces = hand.map((card) => make(card, { "data-card": card }, () => cardElement(card)));
    arrange(element, pieces);
  }

  return { element, render };
}
