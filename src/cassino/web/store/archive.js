/** All that this browser keeps, as one file, and such a file taken in. */

import { t } from "../kit/words.js";
import { asAnother, follows, isSame, MERGES } from "./merging.js";
import { allTables, swapTables } from "./tables.js";

/** @typedef {import("./tables.js").KeptTable} KeptTable */
/** @typedef {{format: string, version: number, stored: Record<string, any>, tables: KeptTable[]}} Archive */

const FORMAT = "cassino-data";
const VERSION = 1;
export const LARGEST_MB = 50;
const OURS = /^cassino\.[\w.-]+\.v\d+$/;
const GAMES = "cassino.games.v1";
const [SHEET, DRAFT] = ["cassino.scorekeeper.v1", "cassino.scorekeeper-draft.v1"];

/** @param {unknown} value @returns {value is Record<string, any>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @param {(item: any) => unknown} isSound */
const listOf = (isSound) => (/** @type {unknown} */ value) =>
  Array.isArray(value) && value.every((item) => isObject(item) && isSound(item));
/** @param {(item: any) => unknown} isSound */
const entriesOf = (isSound) => (/** @type {unknown} */ value) =>
  isObject(value) && Object.values(value).every(isSound);
/** @param {unknown[]} values */
const texts = (...values) => values.every((value) => typeof value === "string");

/** What each part must be, for the pages that read it. @type {Record<string, (value: any) => unknown>} */
const SHAPES = {
  [GAMES]: listOf(
    ({ id, token, names = [], levels = [], sides = [], totals = [] }) =>
      texts(id, token) && [names, levels, sides, totals].every(Array.isArray),
  ),
  "cassino.house-rules.v1": listOf(
    ({ name, rules }) => texts(name, rules?.preset) && isObject(rules.switches),
  ),
  "cassino.pledges.v1": listOf(({ id, commitment, randomness }) => texts(id, commitment, randomness)),
  "cassino.lessons.v1": (value) => Array.isArray(value?.done),
  "cassino.puzzles.v1": entriesOf((result) => texts(result)),
  "cassino.faults.v1": entriesOf(Array.isArray),
  "cassino.settings.v1": isObject,
  "cassino.rated.v1": entriesOf((result) => texts(result?.level) && typeof result.won === "boolean"),
  "cassino.hands.v1": entriesOf((hand) => Number.isFinite(hand?.points) && isObject(hand.awards)),
  "cassino.daily.v1": entriesOf((day) => Number.isFinite(day?.at) && Number.isFinite(day.zone)),
};
const areTables = listOf(
  ({ id, row, hands, trail }) =>
    texts(id, row?.document) && row.id === id && [hands, trail].every(Array.isArray),
);

/** @returns {Record<string, any>} */
function storedValues() {
  const entries = Object.keys(localStorage).flatMap((key) => {
    try {
      return OURS.test(key) ? [[key, JSON.parse(localStorage[key])]] : [];
    } catch {
      return []; // Damaged, and so read as absent everywhere.
    }
  });
  return Object.fromEntries(entries);
}

export async function exportAll() {
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    stored: storedValues(),
    tables: await allTables(),
  });
}

/** @param {string} text @returns {Archive} */
function parsed(text) {
  let archive;
  try {
    archive = JSON.parse(text);
  } catch {
    throw new Error(t(text.includes(FORMAT) ? "data.cut_short" : "data.not_ours"));
  }
  if (archive?.format !== FORMAT) throw new Error(t("data.not_ours"));
  if (archive.version > VERSION) throw new Error(t("data.newer"));
  const { stored, tables } = archive;
  if (!isObject(stored) || !areTables(tables)) throw new Error(t("data.damaged", { part: "tables" }));
  const unsound = Object.keys(stored).find(
    (key) => !OURS.test(key) || (key in SHAPES && !SHAPES[key](stored[key])),
  );
  if (unsound) throw new Error(t("data.damaged", { part: unsound.slice(0, 40) }));
  return archive;
}

/** Stores the file's tables, and answers with its list of games, in which a game that went two ways is new. @param {Archive} archive */
async function mergeTables({ tables, stored }) {
  const own = new Map((await allTables()).map((table) => [table.id, table]));
  /** @type {Map<string, string>} */
  const renamed = new Map();
  const changes = tables.flatMap((table) => {
    const before = own.get(table.id);
    if (before && follows(before, table)) return [];
    if (!before || follows(table, before)) return [{ table, before }];
    const another = asAnother(table);
    renamed.set(table.id, another.id);
    return own.has(another.id) ? [] : [{ table: another, before: undefined }];
  });
  if (changes.length > 0 && !(await swapTables(changes))) throw new Error(t("data.busy"));
  // Whether a table is there is for this site to find out.
  return (stored[GAMES] ?? []).map((/** @type {{id: string}} */ game) => ({
    ...game,
    id: renamed.get(game.id) ?? game.id,
    gone: false,
  }));
}

/** Answers with how many games are new, and whether the file's score sheet was left out for this browser's. @param {string} text */
export async function importAll(text) {
  const archive = parsed(text);
  const incoming = { ...archive.stored, [GAMES]: await mergeTables(archive) };
  const own = storedValues();
  if (own[SHEET]) delete (/** @type {Record<string, unknown>} */ (incoming)[DRAFT]);
  /** @param {string} key @param {unknown} value */
  const merged = (key, value) =>
    SHAPES[key]?.(own[key]) ? MERGES[key](own[key], value) : (own[key] ?? value);
  const values = Object.fromEntries(
    Object.entries(incoming).map(([key, value]) => [key, merged(key, value)]),
  );
  try {
    for (const [key, value] of Object.entries(values)) localStorage.setItem(key, JSON.stringify(value));
  } catch {
    throw new Error(t("data.no_room"));
  }
  const sheet = archive.stored[SHEET];
  return {
    added: /** @type {unknown[]} */ (values[GAMES]).length - (own[GAMES]?.length ?? 0),
    keptSheet: Boolean(sheet) && !isSame(sheet, values[SHEET]),
  };
}
