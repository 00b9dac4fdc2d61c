/** The rules page's pictures: a move, a covered opening, a count. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { ownerName, verdict } from "../../parts/learn/verdict.js";
import { buildElement } from "../../table/build.js";
import { cardElement } from "../../table/cards/card.js";
import { sentence } from "../../table/cards/sentence.js";
import { countElement } from "../../table/count/count.js";

/** @param {string} label @param {HTMLElement[]} cards */
const place = (label, cards) =>
  h("div", { class: "example-place" }, h("span", { class: "small" }, label), h("div", null, cards));

/** @param {HTMLElement} element @param {boolean} used @param {boolean} [ours] */
function marked(element, used, ours = false) {
  return h("span", { class: used ? "example-card used" : "example-card", "data-ours": ours }, element);
}

/** @param {import("#api").GuideExample} example */
function movePicture({ hand, table, builds, picked, ruling }) {
  return h(
    "figure",
    { class: "example" },
    h(
      "div",
      { class: "felt" },
      place(
        t("legal.hand"),
        hand.map((card) => marked(cardElement(card), picked.cards.includes(card))),
      ),
      place(t("legal.table"), [
        ...table.map((card) => marked(cardElement(card), picked.loose.includes(card))),
        ...builds.map((build) =>
          marked(
            buildElement(build, ownerName(build.owner)),
            picked.builds.includes(build.value),
            build.owner % 2 === 0,
          ),
        ),
      ]),
    ),
    h("figcaption", null, verdict(ruling)),
  );
}

/** @param {import("#api").GuideOpening} opening */
function openingPicture({ covered, table, text }) {
  const row = (/** @type {string[]} */ cards) => cards.map((card) => marked(cardElement(card), false));
  return h(
    "figure",
    { class: "example" },
    h("div", { class: "felt" }, place(t("table.covered"), row(covered)), place(t("legal.table"), row(table))),
    h("figcaption", null, text),
  );
}

/** @param {import("#api").GuideCount} count @param {import("#api").TableRules} rules */
function countPicture({ notes, ...count }, rules) {
  return h(
    "figure",
    { class: "example counted" },
    countElement({ ...count, rules, sideNames: [t("learn.you"), t("learn.opponent")] }),
    notes.length > 0 && h("figcaption", null, sentence(notes.join(" "))),
  );
}

/** The picture of a part that has one. @param {import("#api").GuidePart} part @param {import("#api").TableRules} rules */
export function pictureOf({ example, opening, count }, rules) {
  return example
    ? movePicture(example)
    : opening
      ? openingPicture(opening)
      : count && countPicture(count, rules);
}
