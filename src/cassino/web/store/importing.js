/** How an exported file joins what this browser has. It adds, and removes nothing. */

import { t } from "../kit/words.js";
import { saved } from "./collection.js";
import { EXPORTED } from "./exported.js";
import { allGames, savedGames } from "./games.js";
import { records } from "./records.js";
import { isSame } from "./shapes.js";
import { SMALL_VALUES } from "./small-values.js";
import { storedValues } from "./storage.js";
import { allTables, dropTable, swapTables, trailOf } from "./tables.js";

/** @typedef {import("./archive.js").Archive} Archive */
/** @typedef {import("./tables.js").KeptTable} KeptTable */

const MOST_FORKS = 20;
const [SHEET, DRAFT] = ["cassino.scorekeeper.v1", "cassino.scorekeeper-draft.v1"];

/** A game that went two ways is kept as two. Its new id is the same at each import. @param {Archive} archive @param {Map<string, string>} renamed */
function rename({ collections, tables }, renamed) {
  for (const entries of Object.values(collections)) {
    for (const [key, value] of [...entries]) {
      const [old] = key.split("/");
      const id = renamed.get(old);
      if (!id) continue;
      entries.delete(key);
      entries.set(id + key.slice(old.length), value?.id === old ? { ...value, id } : value);
    }
  }
  for (const table of tables) {
    const id = renamed.get(table.id);
    const hands = table.hands.map((hand) => ({ ...hand, table_id: id }));
    if (id) Object.assign(table, { id, row: { ...table.row, id }, hands });
  }
}

/** How far each game that a device dealt has come: by its table or, once that has gone, its record. @param {KeptTable[]} tables @param {Iterable<[string, {trail?: string}]>} kept */
function trails(tables, kept) {
  const found = new Map([...kept].flatMap(([id, { trail }]) => (trail === undefined ? [] : [[id, trail]])));
  for (const table of tables) found.set(table.id, trailOf(table));
  return found;
}

/** Stores the file's tables where they are new or played further, and gives the ids of own tables that it outdates. @param {Archive} archive */
async function mergeTables(archive) {
  const { games, records: theirRecords } = archive.collections;
  const [tables] = await Promise.all([allTables(), records.load()]);
  const own = trails(tables, records.entries());
  /** @param {[string, string]} copy */
  const isApart = ([id, trail]) => !trail.startsWith(own.get(id) ?? "") && !own.get(id)?.startsWith(trail);
  /** Named by the change at which it went its own way. @param {[string, string]} copy @returns {[string, string]} */
  function withOtherId([id, trail]) {
    const fork = Math.floor([...trail].findIndex((mark, index) => mark !== own.get(id)?.[index]) / 3);
    return [id, id.slice(0, 12) + trail.slice(3 * fork, 3 * fork + 3) + fork.toString(36)];
  }
  const apart = () => [...trails(archive.tables, theirRecords)].filter(isApart);
  for (let tries = 0; apart().length > 0; tries++) {
    if (tries === MOST_FORKS) throw new Error(t("data.damaged", { part: "tables" }));
    rename(archive, new Map(apart().map(withOtherId)));
  }

  const theirs = trails(archive.tables, theirRecords);
  const isAhead = (/** @type {string} */ id) => !own.get(id)?.startsWith(theirs.get(id) ?? "");
  const before = new Map(tables.map((table) => [table.id, table]));
  const incoming = new Map(archive.tables.filter(({ id }) => isAhead(id)).map((table) => [table.id, table]));
  const changes = [...incoming.values()].map((table) => ({ table, before: before.get(table.id) }));
  if (changes.length > 0 && !(await swapTables(changes))) throw new Error(t("data.busy"));
  const hasTable = (/** @type {string} */ id) => incoming.has(id) || (before.has(id) && !isAhead(id));
  // Whether a server has a table is for this site to find out.
  for (const [id, game] of games) games.set(id, { ...game, gone: theirs.has(id) && !hasTable(id) });
  // These were played to their end elsewhere, and the file has only their records.
  return [...theirs.keys()].filter((id) => before.has(id) && isAhead(id) && !incoming.has(id));
}

/** @param {Archive["stored"]} stored @param {(rules: any) => boolean} isKnown */
function mergeSmallValues(stored, isKnown) {
  const own = storedValues();
  for (const [key, value] of Object.entries(stored)) {
    const kind = SMALL_VALUES[key];
    const taken = kind?.known ? kind.known(value, isKnown) : value;
    if (taken === undefined || (key === DRAFT && own[SHEET])) continue;
    const merged = !kind ? (own[key] ?? taken) : kind.isSound(own[key]) ? kind.merge(own[key], taken) : taken;
    localStorage.setItem(key, JSON.stringify(merged));
  }
}

/**
 * Answers with how many games are new, and what was left out: a score sheet, for this browser's own, and the
 * names of house rules that this version cannot play.
 * @param {Archive} archive
 * @param {(rules: import("../types.js").RulesChoice) => boolean} isKnown
 */
export async function importAll(archive, isKnown) {
  const listed = (await allGames()).length;
  const ended = await mergeTables(archive);
  try {
    for (const { name, mergeIn } of EXPORTED) mergeIn([...archive.collections[name]]);
    for (const id of ended) savedGames.update(id, (game) => game && { ...game, gone: true });
    await saved();
    mergeSmallValues(archive.stored, isKnown);
  } catch {
    throw new Error(t("data.no_room"));
  }
  for (const id of ended) await dropTable(id);
  /** @type {{name: string, rules: any}[]} */
  const sets = archive.stored["cassino.house-rules.v1"] ?? [];
  return {
    added: savedGames.values().length - listed,
    keptSheet: Boolean(archive.stored[SHEET]) && !isSame(archive.stored[SHEET], storedValues()[SHEET]),
    unknownRules: sets.filter(({ rules }) => !isKnown(rules)).map(({ name }) => name),
  };
}
