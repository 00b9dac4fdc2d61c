import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { cardElement, cardName } from "./cards/card.js";

/** @typedef {import("../types.js").Build} Build */

/** @param {Build} build @param {string} [owner] */
export function describeBuild({ value, cards, multiple }, owner) {
  const build = t(multiple ? "table.multiple_build" : "table.single_build", {
    value,
    cards: cards.map(cardName),
  });
  return owner ? t("table.owned_build", { build, owner }) : build;
}

/** A build's value, owner and cards. A multiple build has a doubled edge. @param {Build} build @param {string} [owner] */
export function buildElement(build, owner) {
  const cards = h("span", { class: "build-cards" }, build.cards.map(cardElement));
  cards.style.setProperty("--others", String(build.cards.length - 1));
  return h(
    "span",
    {
      class: `build${build.multiple ? " multiple" : ""}`,
      role: "img",
      "aria-label": describeBuild(build, owner),
    },
    h("span", { class: "build-head" }, h("b", null, build.value), h("bdi", null, owner)),
    cards,
  );
}
