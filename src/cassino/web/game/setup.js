/** The settings of a new game, and starting one. */

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { rememberGame } from "../lib/games.js";
import { go } from "../lib/router.js";
import { server } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { stored } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { lastRules, ruleBook, rulesName } from "../rules/rules.js";
import { companyText, lengthText } from "../rules/summary.js";
import { pledge } from "./pledges.js";

const DEFAULTS = {
  /** @type {"computer" | "friends" | "local"} */
  mode: "computer",
  players: 2,
  partnerships: true,
  level: "",
  /** Null plays to the preset's own target. @type {number | null} */
  target: null,
  /** @type {number | null} */
  hands: null,
  hints: false,
  /** By seat, for pass-and-play. */
  names: ["", "", "", ""],
  computers: [false, false, false, false],
};
/** @typedef {typeof DEFAULTS} Setup */

const saved = stored("setup", 1, {});

/** @returns {Setup} */
export function lastSetup() {
  const setup = { ...structuredClone(DEFAULTS), ...saved.get() };
  return { ...setup, level: server.levels.includes(setup.level) ? setup.level : server.default_level };
}

/** @param {Setup} setup */
export const rememberSetup = (setup) => saved.set(setup);

const NAME_LENGTH = 40;

/** @param {string} [value] */
export function nameInput(value = settings().name) {
  return h("input", { value, maxlength: NAME_LENGTH, autocomplete: "nickname" });
}

/** Such as "Against Regular · Strict · First to 21". @param {Setup} setup */
export async function describeSetup({ mode, players, partnerships, level, target, hands }) {
  const rules = lastRules();
  return [
    mode === "computer" ? t("home.against", { level: t(`level.${level}`) }) : t(`mode.${mode}`),
    (players > 2 || mode !== "computer") && companyText(players, partnerships),
    rulesName(rules),
    lengthText({ hands, target: target ?? (await ruleBook()).presets[rules.preset].target }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Setup} setup */
export async function startGame({
  mode,
  players,
  partnerships,
  level,
  target,
  hands,
  hints,
  names,
  computers,
}) {
  const other = (/** @type {number} */ seat) =>
    mode === "friends" ? "human" : mode === "local" && !computers[seat] ? "local" : level;
  // With four, the host starts the game, having had time to choose partners.
  const startsWhenFull = mode === "friends" && players < 4;
  const { id, seat, token, invite, tokens } = await api("/api/tables", {
    body: {
      ...lastRules(),
      ...(hands ? { hands } : { target }),
      ...(mode === "local" ? { name: names[0], names: names.slice(0, players) } : { name: settings().name }),
      seats: Array.from({ length: players }, (_, index) => (index ? other(index) : "human")),
      partnerships: players === 4 && partnerships,
      hints: hints && mode !== "computer",
      start: startsWhenFull ? "full" : "host",
    },
  });
  const shared = tokens.filter(Boolean).length > 1;
  rememberGame({ id, seat, token, invite, tokens: shared ? tokens : null, phase: "waiting" });
  const table = `/api/tables/${id}`;
  const { next_commitment } = await api(table, { token });
  const body = { randomness: pledge(id, 0, next_commitment) };
  await api(`${table}/${mode === "friends" ? "ready" : "start"}`, { token, body });
  go(`/table/${id}`);
}
