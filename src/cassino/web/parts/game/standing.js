/** How each award of the hand stands, for a screen with room beside the table. */

import { arrange, createKeeper, h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { settings, settingsEvents } from "../../store/settings.js";
import { cardRow } from "../../table/cards/card.js";
import { countOf } from "../../table/count/count.js";
import { sideLabels, sidesFrom } from "../../table/seats/names.js";

/** @typedef {import("../../types.js").TableState} TableState */

/** @param {import("../../types.js").TableRules["awards"][number]} award @param {number[]} had By side. */
function awardRow(award, had) {
  const leads = (/** @type {number} */ count) => had.filter((other) => other >= count).length === 1;
  const cells = had.map((count) =>
    h(
      "td",
      { "data-leading": award.contest && leads(count) },
      count && award.cards.length === 1 ? cardRow(award.cards) : count || "–",
    ),
  );
  return h("tr", null, h("th", { scope: "row" }, t(`score.${award.name}`)), cells);
}

/** @param {string[]} names */
function headRow(names) {
  const heads = names.map((name) => h("th", { scope: "col" }, h("bdi", null, name)));
  return h("tr", null, h("th", { scope: "col" }, h("h2", null, t("count.so_far"))), heads);
}

/** @param {AbortSignal} signal */
export function createStanding(signal) {
  const element = h("section", { class: "standing", hidden: true });
  /** @type {TableState | undefined} */
  let shown;
  const kept = createKeeper();
  const [head, body] = [h("thead"), h("tbody")];
  element.append(h("table", null, head, body));

  /** @param {TableState} state */
  function update(state) {
    shown = state;
    const { counts, rules } = state;
    element.hidden = !counts || !rules || !settings().counts;
    if (!counts || !rules) return;
    const [sides, labels] = [sidesFrom(state), sideLabels(state)];
    const rows = rules.awards.map((award) => {
      const had = sides.map((side) => countOf(counts[side], award));
      return kept(award.name, had, () => awardRow(award, had));
    });
    const names = sides.map((side) => labels[side]);
    arrange(head, [kept("names", names, () => headRow(names))]);
    arrange(body, rows);
  }

  settingsEvents.addEventListener("change", () => shown && update(shown), { signal });
  return { element, update };
}
