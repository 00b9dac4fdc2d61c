/** The bar between the table and the hand: a line of words, and a button for each move on offer. */

import { h, patch, refill } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { cardText, spoken } from "../cards/card.js";
import { moveLabel, parseMove } from "../moves.js";

/** @typedef {"good" | "bad" | "advice" | "plain"} Tone */
/** @typedef {{text: import("../../kit/dom.js").Child, lead?: string | null, tone?: Tone}} Words */
/** @typedef {{label: string, onclick: (event: Event) => unknown}} Extra A button that plays no move. */
/** @typedef {{move: string, kind: "exact" | "partner" | "suggested" | "barred"}} Offer */

const LISTED_CARDS = 4;
const LISTED_SUMS = 3;
const HIGHEST_PIPS = 10;

/** @param {Offer} offer */
function detail({ move, kind }) {
  const { verb, played, loose, builds } = parseMove(move);
  if (kind === "partner") return t("action.on_partner");
  if (verb === "trail") return cardText(played[0]);
  const items = [...loose.map(cardText), ...builds.map((value) => `[${value}]`)];
  if (played.length > 1) return `${played.map(cardText).join("+")} → ${items[0]}`;
  if (items.length <= LISTED_CARDS) return items.join(" ");
  return [t("action.cards", { count: loose.length }), ...items.slice(loose.length)].join(" ");
}

/** Such as "4 + 1 = 5", or for two groups "3 + 4 = 5 + 2 = 7". @param {number[][]} sums */
export function sumsText(sums) {
  const totalOf = (/** @type {number[]} */ terms) => terms.reduce((a, b) => a + b);
  const equations = [...new Set(sums.map(totalOf))].map((total) => {
    const sides = sums.filter((terms) => totalOf(terms) === total).map((terms) => terms.join(" + "));
    return [...sides.slice(0, LISTED_SUMS), ...(sides.length > LISTED_SUMS ? ["…"] : []), total].join(" = ");
  });
  return equations.join(t("list.clauses"));
}

/** Such as "K♣ counts 13." Null where the card shows its value, or has none. @param {string} card @param {number[]} values */
export function worthText(card, [low, high]) {
  if (high) return t("action.counts_either", { card: cardText(card), low, high });
  return low > HIGHEST_PIPS ? t("action.counts", { card: cardText(card), value: low }) : null;
}

/** @param {(offer: Offer) => void} choose @param {(move: string | null) => void} preview */
export function createActionBar(choose, preview) {
  const message = h("p", { class: "table-message" });
  const buttons = h("div", { class: "actions" });

  /** @param {Offer} offer */
  function button(offer) {
    const { move, kind } = offer;
    const { verb, value } = parseMove(move);
    const [show, hide] = [() => preview(move), () => preview(null)];
    return h(
      "button",
      {
        class: `action ${kind}`,
        type: "button",
        "data-move": move,
        "data-key": move,
        title: spoken(moveLabel(move)),
        onclick: () => choose(offer),
        onpointerenter: show,
        onpointerleave: hide,
        onfocus: show,
        onblur: hide,
      },
      h("b", null, t(`action.${verb}`, { value })),
      " ",
      h("small", null, detail(offer)),
    );
  }

  /** @param {Extra} extra @param {number} index */
  const extraButton = ({ label, onclick }, index) =>
    h("button", { class: "action extra", type: "button", "data-key": `extra-${index}`, onclick }, label);

  let shown = { offers: "", extras: /** @type {Extra[] | undefined} */ (undefined) };
  /** @param {Words & {offers?: Offer[], extras?: Extra[]}} content */
  function render({ text, lead, tone = "plain", offers = [], extras }) {
    patch(message, lead ? [h("b", null, lead), " "] : null, text);
    message.dataset.tone = tone;
    // Unchanged buttons stay, so that a press that has begun is not lost.
    if (shown.offers !== JSON.stringify(offers) || shown.extras !== extras)
      refill(buttons, offers.map(button), extras?.map(extraButton));
    shown = { offers: JSON.stringify(offers), extras };
  }

  return { element: h("div", { class: "action-bar", "data-notices": true }, message, buttons), render };
}
