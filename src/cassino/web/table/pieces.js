/** The cards that can be chosen: those on the table and those in the hand. */

import { arrange, createKeeper, fill, h, set, setNumbers } from "../kit/dom.js";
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
  const kept = createKeeper();
  /** @param {string} key @param {import("../kit/dom.js").Attributes} data @param {() => Node} picture @param {unknown} [facts] */
  return (key, data, picture, facts) =>
    kept(key, [data, facts], () =>
      h(
        interactive ? "button" : "div",
        { class: "piece", type: interactive ? "button" : null, ...data },
        picture(),
      ),
    );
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
  /** Whether they were last placed over the underlay. @type {boolean | undefined} */
  let placedOver;

  function place() {
    placedOver = !underlay.hidden;
    if (!element.offsetWidth) return arrange(cards, [underlay, ...pieces.map((piece) => piece.element)]);
    const above = placedOver ? UNDERLAY : 0;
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
      const key = `[${build.value}]`;
      const piece = make(key, data, () => buildElement(build, owner), [build, owner]);
      return { key, span: 2, parts: build.cards, element: piece };
    });
    const before = pieces;
    pieces = [...loose, ...builds];
    empty.hidden = pieces.length > 0;
    // Placing them measures the page, which is most of the cost of drawing a state.
    const isSame =
      pieces.length === before.length && pieces.every((it, at) => it.element === before[at].element);
    if (!isSame || placedOver !== !underlay.hidden) place();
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
