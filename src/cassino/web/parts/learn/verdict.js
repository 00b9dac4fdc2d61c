import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { sentence } from "../../table/cards/sentence.js";

/** @typedef {import("#api").RulingJson} Ruling */

/** Builds are seen from seat 0, whose partner is seat 2. @param {number} seat */
export function ownerName(seat) {
  return seat % 2 ? t("learn.opponent") : t(seat ? "learn.partner" : "learn.you");
}

/** @param {Ruling} ruling */
export function verdict({ legal, verdict, reason }) {
  return h(
    "p",
    { class: legal ? "ruling-line legal" : "ruling-line illegal" },
    h("strong", null, icon(legal ? "check" : "close"), t(`ruling.${verdict}`)),
    " ",
    sentence(reason),
  );
}
