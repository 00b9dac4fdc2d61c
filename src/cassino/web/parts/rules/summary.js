/** The rules of a table, for reading. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { findGame } from "../../store/games.js";
import { lengthText } from "../../table/count/length.js";
import { rulesName, rulesToText } from "./rules.js";

/** @typedef {import("../../types.js").RulesChoice} RulesChoice */

/** @param {string} name @param {string | boolean} value */
export function settingText(name, value) {
  const count = /^\d+$/.test(String(value)) && Number(value);
  return count === false ? t(`setting.${name}.${value}`) : t(`setting.${name}.number`, { count });
}

/** @param {RulesChoice["switches"]} switches */
function sentences(switches) {
  const items = Object.entries(switches).map(([name, value]) => h("li", null, settingText(name, value)));
  return h("ul", { class: "sentences" }, items);
}

/** What the preset is, and each way in which the rules differ from it. @param {RulesChoice} choice */
export function changeList({ preset, switches }) {
  const changed = Object.keys(switches).length > 0;
  return [
    h("p", null, t(`preset_about.${preset}`)),
    changed && h("b", null, t("house.except")),
    changed && sentences(switches),
  ];
}

/** @param {number} players @param {boolean} partnerships */
export function seatingText(players, partnerships) {
  return players === 4 && partnerships ? t("new.partners") : t("new.player_count", { count: players });
}

/** How long a table of people waits for a move. @param {{pace: string, clock: number | null, days: number | null}} table */
export function paceText({ pace, clock, days }) {
  if (pace === "slow") return t(days ? "table_pace.about.days" : "table_pace.about.slow", { count: days });
  return t(clock ? "table_pace.about.clock" : "table_pace.about.live", { count: clock });
}

/** @param {import("../../types.js").Summary} table */
export function rulesSummary(table) {
  const { preset, switches, changes, idle } = table.rules;
  const choice = { preset, switches: changes };
  const inForce = Object.entries(switches).filter(([name]) => !idle.includes(name));
  const seating = seatingText(table.seats.length, table.partnerships);
  const guide = { class: "button", href: `#/rules?rules=${encodeURIComponent(rulesToText(choice))}` };
  return h(
    "div",
    { class: "rules-summary" },
    h(
      "p",
      null,
      h("b", null, rulesName(choice, findGame(table.id)?.rulesName ?? "")),
      ` · ${seating} · ${lengthText(table, table.rules.lowest_wins)}`,
    ),
    changeList(choice),
    table.seats.some(({ kind, local }) => kind !== "computer" && !local) &&
      h("p", null, table.relay ? t("relay.pace") : paceText(table)),
    table.hints &&
      table.seats.filter(({ kind }) => kind !== "computer").length > 1 &&
      h("p", null, t("game.hints_on")),
    h(
      "details",
      null,
      h("summary", null, t("house.every_rule")),
      sentences(Object.fromEntries(inForce)),
      h("a", guide, t("house.with_pictures")),
    ),
  );
}
