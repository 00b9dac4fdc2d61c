/** What the club's tabs and dialogs are made of. */

import { field } from "../../kit/controls.js";
import { confirmed, openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { language, t } from "../../kit/words.js";
import { rulesName } from "../../parts/rules/rules.js";
import { paceText, seatingText } from "../../parts/rules/summary.js";
import { lengthText } from "../../table/count/length.js";
import { server } from "../../transport/server.js";

/** @typedef {import("../../kit/dom.js").Child} Child */
/**
 * @typedef {object} Visit One member's stay on the club's page.
 * @property {import("#api").ClubPage} club
 * @property {boolean} organises
 * @property {(method: string, path: string, body?: object) => Promise<void>} act Shows the club after it.
 */

/** @param {string} label @param {() => Promise<unknown>} action @param {string} [kind] @param {string} [key] */
export function button(label, action, kind = "", key = label) {
  return h(
    "button",
    { class: `button ${kind}`, type: "button", "data-key": key, onclick: attempt(action) },
    label,
  );
}

/** @param {string} label @param {string} question @param {() => Promise<unknown>} action @param {string} [key] */
export function carefulButton(label, question, action, key = label) {
  return button(label, async () => (await confirmed(question, label)) && action(), "danger", key);
}

/** @param {string} label @param {() => Promise<unknown>} action @param {Child[]} children */
export function form(label, action, ...children) {
  const submit = attempt(action);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(event);
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    ...children,
    h("button", { class: "button primary big" }, label),
  );
}

/** @param {string} title @param {string} label @param {() => Promise<unknown>} action @param {Child[]} children */
export function openForm(title, label, action, ...children) {
  const dialog = openDialog(
    title,
    form(label, () => action().then(() => dialog.close()), ...children),
  );
}

/** @param {string} label @param {string} [value] @param {boolean} [required] */
export function textField(label, value = "", required = true) {
  const input = h("input", { value, required, maxlength: server.limits.name_length });
  return { element: field(label, input), text: () => input.value.trim() };
}

/** A table whose second column names its rows. @param {string[]} headings @param {{cells: Child[], isYours?: boolean}[]} rows */
export function ranking(headings, rows) {
  const cell = (/** @type {Child} */ content, /** @type {number} */ column) =>
    column === 1 ? h("th", { scope: "row" }, content) : h("td", null, content);
  return h(
    "table",
    { class: "ranking" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        headings.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map(({ cells, isYours }) => h("tr", { class: isYours ? "yours" : null }, cells.map(cell))),
    ),
  );
}

/** @param {number} value @param {boolean} [signed] */
export const figure = (value, signed = false) =>
  value.toLocaleString(language(), { maximumFractionDigits: 1, signDisplay: signed ? "exceptZero" : "auto" });

/** @param {import("#api").ClubTerms} terms */
export const rulesOf = ({ rules }) => ({ preset: rules.preset, switches: rules.changes });

/** Such as "Strict · First to 21". @param {import("#api").ClubTerms} terms */
export function termsText(terms) {
  const { players, partnerships, rules, hints, pace, clock } = terms;
  const main = [
    rulesName(rulesOf(terms)),
    players > 2 && seatingText(players, partnerships),
    lengthText(terms, rules.lowest_wins),
  ];
  const more = [(pace === "slow" || clock) && paceText(terms), hints && t("club.with_hints")];
  return [...main, ...more].filter(Boolean).join(" · ");
}
