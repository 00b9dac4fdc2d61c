/** The bar between the table and the hand: a line of words, and a button for each move on offer. */

import { cardText, faceValue, spoken } from "../cards/card.js";
import { fill, h, refill } from "../lib/dom.js";
import { moveLabel, parseMove } from "../lib/moves.js";
import { t } from "../lib/words.js";

/** @typedef {"good" | "bad" | "plain"} Tone */
/** @typedef {{move: string, kind: "exact" | "partner" | "suggested" | "barred"}} Offer */

const LISTED_CARDS = 4;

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

/**
 * The running total, such as "3 + 4 = 7". Null when there is nothing to add up.
 * @param {import("../lib/types.js").Selection} selection
 * @param {number | null} [total] The server's, which is null where a court has no value.
 */
export function runningTotal({ loose, builds }, total) {
  const values = [...loose.map(faceValue), ...builds];
  if (values.length === 0 || total === null) return null;
  const sum = values.reduce((a, b) => a + b);
  return values.length > 1 && values.length < 4
    ? `${values.join(" + ")} = ${sum}`
    : t("action.total", { sum });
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

  let shown = "";
  /** @param {{text: string, lead?: string | null, tone?: Tone, offers?: Offer[]}} content */
  function render({ text, lead, tone = "plain", offers = [] }) {
    fill(message, lead && h("b", null, lead), lead && " ", text);
    message.dataset.tone = tone;
    // Unchanged buttons stay, so that a press that has begun is not lost.
    if (shown !== JSON.stringify(offers)) refill(buttons, offers.map(button));
    shown = JSON.stringify(offers);
  }

  return { element: h("div", { class: "action-bar" }, message, buttons), render };
}
