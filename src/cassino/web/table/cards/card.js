import { copyOf, h, set } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { settings } from "../../store/settings.js";
import { faceArt } from "./art.js";
import { backArt } from "./backs.js";

const RANKS = "A23456789TJQK";
/** @type {Record<string, string>} */
const SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** All 52 cards in canonical order. */
export const PACK = [...RANKS].flatMap((rank) => Object.keys(SYMBOLS).map((suit) => rank + suit));

/** @param {string} card */
export function faceValue(card) {
  return RANKS.indexOf(card[0]) + 1;
}

/** @type {string[]} */
let prizes = [];

/** From now on, faces wear a star where these rules score the card by itself. @param {import("../../types.js").TableRules} [rules] */
export function starPrizes(rules) {
  prizes = rules?.awards.flatMap(({ cards }) => cards) ?? [];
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

/** @param {string} name */
export function backElement(name) {
  return h(
    "span",
    { class: "card back", "aria-hidden": true, "data-back": name },
    copyOf(`back ${name}`, () => backArt(name)),
  );
}

/** A card's face, or a back for null. Its width is the CSS `--card`. @param {string | null} card */
export function cardElement(card) {
  if (!card) return backElement(settings().back);
  const attributes = {
    class: `card suit-${card[1]}`,
    role: "img",
    "aria-label": cardName(card),
    "data-face": card,
  };
  const prize = prizes.includes(card);
  return set(
    copyOf(`face ${card} ${prize}`, () => h("span", null, faceArt(card, prize))),
    attributes,
  );
}

/** @param {(string | null)[]} cards */
export function cardRow(cards) {
  return h("span", { class: "card-row" }, cards.map(cardElement));
}
