/** The cards under a covered opening: in sight beneath the table's cards, and open to a look. */

import { cardElement, cardRow } from "../cards/card.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";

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

  /** @param {import("../lib/types.js").TableState} state */
  function render({ covered = [] }) {
    button.hidden = heap.hidden = covered.length === 0;
    if (String(covered) === String(cards)) return;
    cards = covered;
    fill(heap, cards.map(cardElement));
  }

  return { heap, button, render };
}
