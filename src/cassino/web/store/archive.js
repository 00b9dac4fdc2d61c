/** All that this browser keeps, as files; and such a file, read and checked. */

import { t } from "../kit/words.js";
import { EXPORTED } from "./exported.js";
import { findGame } from "./games.js";
import { records } from "./records.js";
import { entriesOf, isObject, isText, listOf } from "./shapes.js";
import { readWhole, shelfOf } from "./shelves.js";
import { SMALL_VALUES } from "./small-values.js";
import { isOurs, MOVED, storedValues } from "./storage.js";
import { allTables } from "./tables.js";
import { upgraded } from "./upgrade.js";

/**
 * @typedef {object} Archive
 * @property {Record<string, any>} stored The small values, by their keys.
 * @property {Record<string, Map<string, any>>} collections
 * @property {import("./tables.js").KeptTable[]} tables
 */

const FORMAT = "cassino-data";
const VERSION = 2;
/** About the longest text that every browser can hold. */
export const LARGEST_MB = 500;
/** Past this, games go on into another file, so that a phone can import each. */
const FILE_CHARACTERS = 60e6;

/** A table that holds other people's cards stays out of a file, which anyone can read. @param {Archive["tables"][0]} table */
const mayBeRead = ({ id, shared }) => findGame(id) && !shared;

/** Each file is whole in itself, and holds all of any game that it has. @returns {Promise<string[]>} */
export async function exportAll(fileCharacters = FILE_CHARACTERS) {
  await Promise.all(EXPORTED.map(({ name }) => readWhole(shelfOf(name))));
  const tables = new Map((await allTables()).filter(mayBeRead).map((table) => [table.id, table]));
  const blank = () => ({
    format: FORMAT,
    version: VERSION,
    stored: {},
    collections: Object.fromEntries(
      EXPORTED.map(({ name }) => [name, /** @type {Record<string, unknown>} */ ({})]),
    ),
    tables: /** @type {Archive["tables"]} */ ([]),
  });
  const files = [blank()];
  files[0].stored = Object.fromEntries(Object.entries(storedValues()).filter(isExported));
  /** @type {Map<string, typeof files[0]>} */
  const fileOf = new Map();
  let size = 0;
  for (const [id, game] of shelfOf("games").shown) {
    if (size > fileCharacters) {
      files.push(blank());
      size = 0;
    }
    const [file, table] = [files[files.length - 1], tables.get(id)];
    fileOf.set(id, file);
    if (table) file.tables.push(table);
    size += JSON.stringify([game, table, records.get(id)]).length;
  }
  for (const { name, entries } of EXPORTED) {
    for (const [key, value] of entries())
      (fileOf.get(key.split("/")[0]) ?? files[0]).collections[name][key] = value;
  }
  return files.map((file) => JSON.stringify(file));
}

/** What an import would refuse is of no use here either. @param {[string, unknown]} entry */
const isExported = ([key, value]) => !MOVED.includes(key) && (SMALL_VALUES[key]?.isSound(value) ?? true);

const areTables = listOf(
  (table) =>
    [table?.id, table?.row?.document].every(isText) &&
    table.row.id === table.id &&
    listOf(isObject)(table.hands) &&
    listOf(Number.isFinite)(table.trail),
);

/** @param {string} part */
const damaged = (part) => new Error(t("data.damaged", { part: part.slice(0, 40) }));

/** @param {string} text */
function parsed(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error(t(text.includes(FORMAT) ? "data.cut_short" : "data.not_ours"));
  }
  if (file?.format !== FORMAT) throw new Error(t("data.not_ours"));
  if (file.version > VERSION) throw new Error(t("data.newer"));
  if (!isObject(file.stored)) throw damaged("stored");
  if (!areTables(file.tables)) throw damaged("tables");
  if (file.version === 1) return { ...upgraded(file.stored), tables: file.tables };
  if (!entriesOf(isObject)(file.collections)) throw damaged("collections");
  const entries = Object.entries(file.collections).map(([name, each]) => [name, Object.entries(each)]);
  return { stored: file.stored, collections: Object.fromEntries(entries), tables: file.tables };
}

/** @param {string} text @returns {Archive} */
export function readArchive(text) {
  const { stored, collections, tables } = parsed(text);
  for (const entry of Object.entries(stored))
    if (!isOurs(entry[0]) || !isExported(entry)) throw damaged(entry[0]);
  for (const [name, entries] of Object.entries(collections)) {
    const declared = EXPORTED.find((each) => each.name === name)?.declared;
    if (!declared) throw new Error(t("data.newer"));
    for (const [key, value] of entries)
      if (!isText(key) || !declared.isSound(value) || (name === "games" && value.id !== key))
        throw damaged(name);
  }
  const maps = EXPORTED.map(({ name }) => [name, new Map(collections[name] ?? [])]);
  return { stored, collections: Object.fromEntries(maps), tables };
}
