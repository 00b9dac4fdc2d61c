/** The table and the hand, whose cards can be picked and changed. */

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { editBuild, editCards } from "../../parts/learn/layout.js";
import { isOurs, ownerName } from "../../parts/learn/verdict.js";
import { buildElement } from "../../table/build.js";
import { cardElement, cardName } from "../../table/cards/card.js";

/**
 * @typedef {object} Cards
 * @property {import("#api").Findings} shown
 * @property {(change: Partial<import("../../parts/learn/layout.js").Picked>) => unknown} pick
 * @property {(layout: import("../../parts/learn/layout.js").Layout) => Promise<void>} lay
 */

/** @template T @param {T[]} items @param {T} item */
function toggled(items, item) {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** @param {string} key @param {string} label @param {() => unknown} onclick @param {string} [symbol] */
export function action(key, label, onclick, symbol) {
  return h("button", { class: "button", "data-key": key, onclick }, symbol && icon(symbol), label);
}

/** @param {Cards} cards @param {string} card @param {"cards" | "loose"} among */
function cardButton({ shown, pick }, card, among) {
  const onclick = () => pick({ [among]: toggled(shown.picked[among], card) });
  const state = { "aria-pressed": shown.picked[among].includes(card), "aria-label": cardName(card) };
  return h("button", { ...state, class: "legal-card", "data-key": card, onclick }, cardElement(card));
}

/** @param {Cards} cards @param {import("../../parts/learn/layout.js").Build} build */
function buildButtons({ shown, pick, lay }, build) {
  const { value, owner } = build;
  const picking = {
    class: "legal-card",
    "aria-pressed": shown.picked.builds.includes(value),
    "data-key": value,
    "data-ours": isOurs(owner, shown.builds),
    onclick: () => pick({ builds: toggled(shown.picked.builds, value) }),
  };
  const editing = {
    class: "button icon-only",
    "aria-label": t("legal.edit_build", { value }),
    "data-key": `edit-${value}`,
    onclick: () => editBuild(shown, build, lay),
  };
  const picture = buildElement(build, ownerName(owner, shown.builds));
  return h(
    "span",
    { class: "legal-build" },
    h("button", picking, picture),
    h("button", editing, icon("edit")),
  );
}

/** @param {Cards} cards @param {"hand" | "table"} where */
function editButton({ shown, lay }, where) {
  const [label, symbol] = shown[where].length ? ["legal.change_cards", "edit"] : ["legal.add_cards", "plus"];
  return action(where, t(label), () => editCards(shown, where, lay), symbol);
}

/** @param {string} title @param {HTMLElement[]} buttons @param {HTMLElement[]} lying */
function place(title, buttons, lying) {
  return h(
    "section",
    { "aria-label": title },
    h("div", { class: "legal-place" }, h("h2", null, title), buttons),
    h("div", { class: "legal-row", onclick: lying.length ? null : () => buttons[0].click() }, lying),
  );
}

/** @param {Cards} cards */
export function places(cards) {
  const { shown, lay } = cards;
  const addBuild = action("build", t("legal.add_build"), () => editBuild(shown, null, lay), "plus");
  const loose = shown.table.map((card) => cardButton(cards, card, "loose"));
  const builds = shown.builds.map((build) => buildButtons(cards, build));
  const held = shown.hand.map((card) => cardButton(cards, card, "cards"));
  return [
    place(t("legal.table"), [editButton(cards, "table"), addBuild], [...loose, ...builds]),
    place(t("legal.hand"), [editButton(cards, "hand")], held),
  ];
}
