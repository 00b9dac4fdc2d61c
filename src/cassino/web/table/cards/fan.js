import { h } from "../../kit/dom.js";
import { cardElement } from "./card.js";

/** Cards spread as in a hand, for ornament. @param {(string | null)[]} cards */
export function fan(cards) {
  const faces = cards.map(cardElement);
  for (const [index, face] of faces.entries())
    face.style.setProperty("--place", String(index - (cards.length - 1) / 2));
  return h("div", { class: "fan", "aria-hidden": true }, faces);
}
