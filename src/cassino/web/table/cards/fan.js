import { h, setNumbers } from "../../kit/dom.js";
import { cardElement } from "./card.js";

/** Cards spread as in a hand, for ornament. @param {(string | null)[]} cards */
export function fan(cards) {
  const middle = (cards.length - 1) / 2;
  const faces = cards.map((card, index) => setNumbers(cardElement(card), { place: index - middle }));
  return h("div", { class: "fan", "aria-hidden": true }, faces);
}
