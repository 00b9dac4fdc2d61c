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
 * @param {string} question
 * @param {string} yesLabel
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yesLabel) {
  const dialog = openDialog(
    t("app.are_you_sure"),
    h("p", null, question),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button primary", onclick: () => dialog.close("yes") }, yesLabel),
      h("button", { class: "button", onclick: () => dialog.close() }, t("app.cancel")),
    ),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}
