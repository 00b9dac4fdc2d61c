import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { sentence } from "./sentence.js";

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
