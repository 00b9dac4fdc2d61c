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
import { seatingText } from "../rules/summary.js";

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
  /** By seat, for those who share this device. @type {string[]} */
  names: [],
  /** By seat: in pass-and-play, a computer sits there. @type {boolean[]} */
  computers: [],
  /** By seat: with friends, someone at this device sits there. @type {boolean[]} */
  here: [],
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

/** @param {string} [value] */
export function nameInput(value = settings().name) {
  return h("input", { value, maxlength: NAME_LENGTH, autocomplete: "nickname" });
}

/** @param {Setup} setup */
function describeComputers(setup) {
  const levels = Array.from({ length: setup.players - 1 }, (_, index) => levelAt(setup, index + 1));
  const [level] = levels;
  if (levels.length > 1) return list(levels.map((each, seat) => characterName(each, kinAt(levels, seat))));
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
    (players > 2 || mode !== "computer") && seatingText(players, partnerships),
    rulesName(rules),
    lengthText({ hands, target: target ?? preset.target }, book.lowest_wins.includes(String(ending))),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Who sits at each seat: "human" by their own device, "local" at this one, or a computer's level. @param {Setup} setup */
export function seatsOf(setup) {
  const { mode, players, computers, here } = setup;
  const seats = Array.from({ length: players }, (_, seat) => {
    if (mode === "friends") return seat > 0 && here[seat] ? "local" : "human";
    return seat === 0 ? "human" : mode === "local" && !computers[seat] ? "local" : levelAt(setup, seat);
  });
  // A table of friends keeps a seat for one who is invited.
  if (mode === "friends" && seats.lastIndexOf("human") === 0) seats[players - 1] = "human";
  return seats;
}

/** @param {Setup} setup */
function paceOf({ mode, slow, clock, days }) {
  if (mode !== "friends" || server.relayed) return {};
  return slow ? { pace: /** @type {const} */ ("slow"), days: days || null } : { clock: clock || null };
}

/** @param {Setup} setup @returns {import("#api").NewTable} */
function newTable(setup) {
  const { mode, players, partnerships, target, hands, hints } = setup;
  const seats = seatsOf(setup);
  const name = mode === "local" ? (setup.names[0] ?? "") : settings().name;
  return {
    ...lastRules(),
    ...(hands ? { hands } : { target }),
    ...paceOf(setup),
    seats,
    name,
    names: seats.map((kind, seat) =>
      seat === 0 ? name : kind === "local" ? (setup.names[seat] ?? "") : null,
    ),
    partnerships: players === 4 && partnerships,
    hints: hints && mode !== "computer",
    // With four, the host starts the game, having had time to choose partners.
    start: mode === "friends" && players !== 4 ? "full" : "host",
  };
}

/** @param {Setup} setup */
export async function startGame(setup, rules = lastRules()) {
  const inviting = setup.mode === "friends";
  preload("/table/new"); // The table's code loads while the engine starts or the server answers.
  const { id, seat, token, invite, tokens } = await api("/api/tables", {
    body: { ...newTable(setup), ...rules },
  });
  const held = tokens.flatMap((each) => each ?? []);
  const table = /** @type {const} */ (`/api/tables/${id}`);
  const { next_commitment } = await api(table, { token });
  const body = { randomness: pledge(id, 0, next_commitment) };
  await api(`${table}/${inviting ? "ready" : "start"}`, { token, body });
  // A table whose opening failed halfway is never listed, and so leaves no waiting room behind.
  await keepNewGame({
    id,
    seat,
    token,
    invite,
    phase: inviting ? "waiting" : "playing",
    tokens: held.length > 1 ? tokens : null,
    rulesName: lastName(rules),
  });
  if (inviting) for (const each of held) keepKey({ id, token: each });
  go(`/table/${id}`);
}
