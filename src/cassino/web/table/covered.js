/** The cards under a covered opening: in sight beneath the table's cards, and open to a look. */

import { openDialog } from "../kit/dialog.js";
import { fill, h } from "../kit/dom.js";
import { iconButton } from "../kit/icons.js";
import { t } from "../kit/words.js";
import { cardElement, cardRow } from "./cards/card.js";

export function createCovered() {
  /** @type {string[]} */
  let cards = [];
  const look = () =>
    openDialog(
      t("table.covered"),
      h("div", { class: "felt" }, cardRow(cards)),
      h("p", null, t("table.covered_about")),
    );
  const button = iconButton("layers", t("table.covered"), look);
  const heap = h("div", {
    class: "covered-cards",
    "aria-hidden": true,
    title: t("table.covered"),
    onclick: look,
  });

  /** @param {import("../types.js").TableState} state */
  function render({ covered = [] }) {
    button.hidden = heap.hidden = covered.length === 0;
    if (String(covered) === String(cards)) return;
    cards = covered;
    fill(heap, cards.map(cardElement));
  }

  return { heap, button, render };
}
