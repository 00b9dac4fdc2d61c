import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { backArt, faceArt } from "./art.js";

const RANKS = "A23456789TJQK";
/** @type {Record<string, string>} */
const SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** All 52 cards in canonical order. */
export const PACK = [...RANKS].flatMap((rank) => Object.keys(SYMBOLS).map((suit) => rank + suit));

/** @param {string} card */
export function faceValue(card) {
  return RANKS.indexOf(card[0]) + 1;
}

/** The aces and the two cassinos, which wear a star. @param {string} card */
function isPrize(card) {
  return card[0] === "A" || card === "TD" || card === "2S";
}

/** "TD" as "10♦". @param {string} card */
export function cardText(card) {
  return card[0].replace("T", "10") + SYMBOLS[card[1]];
}

/** "TD" as it is spoken. @param {string} card */
export function cardName(card) {
  return t("card.spoken", { rank: t(`rank.${card[0]}`), suit: t(`suit.${card[1]}`) });
}

/** A sentence with its "10♦" and the like spelt out, which not every screen reader does. @param {string} text */
export function spoken(text) {
  return text.replace(/(10|[2-9AJQK])[♠♥♦♣]/g, (found) =>
    cardName(PACK.find((card) => cardText(card) === found) ?? ""),
  );
}

/** A card's face, or a back for null. Its width is the CSS `--card`. @param {string | null} card */
export function cardElement(card) {
  if (!card) return h("span", { class: "card back", "aria-hidden": true }, backArt());
  const attributes = {
    class: `card suit-${card[1]}`,
    role: "img",
    "aria-label": cardName(card),
    "data-face": card,
  };
  return h("span", attributes, faceArt(card, isPrize(card)));
}

/** @param {(string | null)[]} cards */
export function cardRow(cards) {
  return h("span", { class: "card-row" }, cards.map(cardElement));
}
