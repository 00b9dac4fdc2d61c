import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { t } from "./words.js";

/**
 * Opens a modal sheet, which is removed when it closes.
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, ...children) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h(
      "div",
      { class: "dialog-head spread" },
      h("h2", null, title),
      iconButton("close", t("app.close"), close),
    ),
    h("div", { class: "dialog-body stack", tabindex: 0 }, ...children),
  );
  // A press on the backdrop is aimed at the dialog itself.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => pressedOutside && event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Asks a question, and answers with the index of the label chosen, or null if it was cancelled.
 * @param {string} question
 * @param {string[]} labels The first is the usual answer.
 * @returns {Promise<number | null>}
 */
export function chosen(question, labels) {
  const buttons = labels.map((label, index) =>
    h(
      "button",
      { class: index ? "button" : "button primary", onclick: () => dialog.close(`${index}`) },
      label,
    ),
  );
  const cancel = h("button", { class: "button", onclick: () => dialog.close() }, t("app.cancel"));
  const dialog = openDialog(
    t("app.are_you_sure"),
    h("p", null, question),
    h("div", { class: "row" }, buttons, cancel),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? Number(dialog.returnValue) : null)),
  );
}

/** @param {string} question @param {string} yesLabel */
export const confirmed = async (question, yesLabel) => (await chosen(question, [yesLabel])) === 0;
