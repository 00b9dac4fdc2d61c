import { h, loadStyles } from "../../kit/dom.js";
import { spoken } from "./card.js";

await loadStyles("table/cards/sentence.css");

/** A sentence in which each "9♥" stands out in its colour and is spoken by name. @param {string} text */
export function sentence(text) {
  return text.split(/((?:10|[2-9AJQK])[♠♥♦♣])/).map((part, at) => {
    if (at % 2 === 0) return part;
    const kind = /[♥♦]/.test(part) ? "named-card red" : "named-card";
    return h("span", { class: kind, role: "img", "aria-label": spoken(part) }, part);
  });
}
