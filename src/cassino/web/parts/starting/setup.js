/** The settings of a new game, and starting one. */

import { h } from "../../kit/dom.js";
import { go, preload } from "../../kit/router.js";
import { list, t } from "../../kit/words.js";
import { keepKey } from "../../store/keyring.js";
import { pledge } from "../../store/pledges.js";
import { settings } from "../../store/settings.js";
import { stored } from "../../store/storage.js";
import { lengthText } from "../../table/count/length.js";
import { characterName, kinAt } from "../../table/seats/characters.js";
import { api } from "../../transport/api.js";
import { keepNewGame } from "../../transport/game-sync.js";
import { server } from "../../transport/server.js";
import { lastName, lastRules, rememberRules, ruleBook, rulesName } from "../rules/rules.js";
import { companyText } from "../rules/summary.js";

const DEFAULTS = {
  /** @type {"computer" | "friends" | "local"} */
  mode: "computer",
  players: 2,
  partnerships: true,
  level: "",
  /** By seat, where a computer is not of `level`. @type {string[]} */
  levels: [],
  /** Null plays to the preset's own target. @type {number | null} */
  target: null,
  /** @type {number | null} */
  hands: null,
  hints: false,
  slow: false,
  /** Seconds a move at a live table, and days at a slow one. 0 is no limit. */
  clock: 0,
  days: 0,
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

/** The rules and the length are kept together, so that Play deals what was last shown. @param {import("../rules/rules.js").RuleSet} set @param {number | null} [hands] */
export function rememberTerms({ name, rules, target = null }, hands = null) {
  rememberRules(rules, name);
  saved.update((setup) => ({ ...setup, target, hands }));
}

/** @param {Setup} setup @param {number} seat */
export function levelAt({ level, levels }, seat) {
  return server.levels.includes(levels[seat]) ? levels[seat] : level;
}

const NAME_LENGTH = 40;
/** A shorter game, such as one to 11, says more of the cards than of the player. */
const SHORTEST_RATED = 16;

/** @param {string} [value] */
export function nameInput(value = settings().name) {
  return h("input", { value, maxlength: NAME_LENGTH, autocomplete: "nickname" });
}

/** @param {Setup} setup */
function describeComputers(setup) {
  const levels = Array.from({ length: setup.players - 1 }, (_, index) => levelAt(setup, index + 1));
  const [level, ...others] = new Set(levels);
  if (others.length > 0) return list(levels.map((each, seat) => characterName(each, kinAt(levels, seat))));
  return t("home.against", { name: characterName(level), level: t(`level.${level}`) });
}

/** Such as "Miso (Regular) · Strict · First to 21". @param {Setup} setup */
export async function describeSetup(setup) {
  const { mode, players, partnerships, target, hands } = setup;
  const [rules, book] = [lastRules(), await ruleBook()];
  const preset = book.presets[rules.preset];
  const { ending } = { ...preset.switches, ...rules.switches };
  return [
    mode === "computer" ? describeComputers(setup) : t(`mode.${mode}`),
    (players > 2 || mode !== "computer") && companyText(players, partnerships),
    rulesName(rules),
    lengthText({ hands, target: target ?? preset.target }, book.lowest_wins.includes(String(ending))),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Setup} setup */
export async function startGame(setup) {
  const { mode, players, partnerships, target, hands, hints, names, computers, slow, clock, days } = setup;
  const pace = slow ? { pace: /** @type {const} */ ("slow"), days: days || null } : { clock: clock || null };
  const other = (/** @type {number} */ seat) =>
    mode === "friends" ? "human" : mode === "local" && !computers[seat] ? "local" : levelAt(setup, seat);
  // With four, the host starts the game, having had time to choose partners.
  const startsWhenFull = mode === "friends" && players < 4;
  preload("/table/new"); // The table's code loads while the engine starts or the server answers.
  const { id, seat, token, invite, tokens } = await api("/api/tables", {
    body: {
      ...lastRules(),
      ...(hands ? { hands } : { target }),
      ...(mode === "local" ? { name: names[0], names: names.slice(0, players) } : { name: settings().name }),
      seats: Array.from({ length: players }, (_, index) => (index ? other(index) : "human")),
      ...(mode === "friends" && pace),
      partnerships: players === 4 && partnerships,
      hints: hints && mode !== "computer",
      start: startsWhenFull ? "full" : "host",
    },
  });
  const shared = tokens.filter(Boolean).length > 1;
  const table = /** @type {const} */ (`/api/tables/${id}`);
  const { next_commitment, target: goal } = await api(table, { token });
  const body = { randomness: pledge(id, 0, next_commitment) };
  await api(`${table}/${mode === "friends" ? "ready" : "start"}`, { token, body });
  // A table whose opening failed halfway is never listed, and so leaves no waiting room behind.
  const phase = mode === "friends" ? "waiting" : "playing";
  const rated = mode === "computer" && players === 2 && (goal ?? 0) >= SHORTEST_RATED;
  await keepNewGame({
    id,
    seat,
    token,
    invite,
    phase,
    tokens: shared ? tokens : null,
    rulesName: lastName(),
    rated,
  });
  if (mode === "friends") keepKey({ id, token });
  go(`/table/${id}`);
}
