/** How each award of the hand stands, for a screen with room beside the table. */

import { fill, h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { settings, settingsEvents } from "../../store/settings.js";
import { cardRow } from "../../table/cards/card.js";
import { countOf } from "../../table/count/count.js";
import { sideLabels, sidesFrom } from "../../table/seats/names.js";

/** @typedef {import("../../types.js").TableState} TableState */

/** @param {AbortSignal} signal */
export function createStanding(signal) {
  const element = h("section", { class: "standing", hidden: true });
  /** @type {TableState | undefined} */
  let shown;

  /** @param {TableState} state */
  function update(state) {
    shown = state;
    const { counts, rules } = state;
    element.hidden = !counts || !rules || !settings().counts;
    if (!counts || !rules) return;
    const [sides, labels] = [sidesFrom(state), sideLabels(state)];
    const rows = rules.awards.map((award) => {
      const had = sides.map((side) => countOf(counts[side], award));
      const leads = (/** @type {number} */ count) => had.filter((other) => other >= count).length === 1;
      const cells = had.map((count) =>
        h(
          "td",
          { "data-leading": award.contest && leads(count) },
          count && award.cards.length === 1 ? cardRow(award.cards) : count || "–",
        ),
      );
      return h("tr", null, h("th", { scope: "row" }, t(`score.${award.name}`)), cells);
    });
    const heads = sides.map((side) => h("th", { scope: "col" }, h("bdi", null, labels[side])));
    const head = h(
      "thead",
      null,
      h("tr", null, h("th", { scope: "col" }, h("h2", null, t("count.so_far"))), heads),
    );
    fill(element, h("table", null, head, h("tbody", null, rows)));
  }

  settingsEvents.addEventListener("change", () => shown && update(shown), { signal });
  return { element, update };
}
