import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { sentence } from "../../table/cards/sentence.js";

/** @typedef {import("#api").RulingJson} Ruling */

export const PARTNER = 2;
const PARTNERSHIP_SEATS = 4;

/** Builds are seen from seat 0. It has no partner where an owner shows a table of five or six. @param {{owner: number}[]} builds */
export const mayHavePartner = (builds) => builds.every(({ owner }) => owner < PARTNERSHIP_SEATS);

/** @param {number} seat @param {{owner: number}[]} builds All that are on the table. */
export const isOurs = (seat, builds) => seat === 0 || (seat === PARTNER && mayHavePartner(builds));

/** @param {number} seat @param {{owner: number}[]} [builds] */
export function ownerName(seat, builds = []) {
  return isOurs(seat, builds) ? t(seat ? "learn.partner" : "learn.you") : t("learn.opponent");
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
