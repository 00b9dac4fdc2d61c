/** The engine's thread. It does one job at a time, and answers only when what the job changed is stored. */

import { StorageFault } from "../../store/database.js";
import { readTables, swapTables } from "../../store/tables.js";
import { tableIn } from "../request.js";
import { addLanguage, startPython } from "./python.js";

/** @typedef {import("../../store/tables.js").KeptTable} KeptTable */
/** @typedef {{request: import("../request.js").Request} | {computer: string} | {relay: string}} Job */

/** `cassino.device.bridge.run`. @type {(job: string, tables: string) => string} */
let run;

/** @type {(lang?: string) => Promise<void>} */
let learn;

/** @param {{engine: import("./site.js").Engine, root: string}} site */
async function start({ engine, root }) {
  const python = await startPython(engine, root, (progress) => postMessage({ progress }));
  run = python.pyimport("cassino.device.bridge").run;
  const unlearned = new Map(engine.languages.map((file) => [file.language, file]));
  learn = async (lang) => {
    const file = unlearned.get(lang);
    // Until a language can be fetched, the answers are in English.
    if (file) await addLanguage(python, file, root).then(() => unlearned.delete(lang), console.warn);
  };
}

/**
 * Python cannot wait for the database. So a job is run again if it asked for a table that had not been read,
 * or if another tab changed one first.
 * @param {Job} job
 */
async function perform(job) {
  if ("request" in job) await learn(job.request.lang);
  const named = "computer" in job ? job.computer : "request" in job && tableIn(job.request.path);
  const ids = named ? [named] : [];
  for (;;) {
    const read = ids.length > 0 ? await readTables(ids) : [];
    const held = Object.fromEntries(ids.map((id, index) => [id, read[index] ?? null]));
    const { result, wanted, written } = JSON.parse(run(JSON.stringify(job), JSON.stringify(held)));
    ids.push(...wanted);
    if (wanted.length > 0) continue;
    const changes = written.map((/** @type {KeptTable} */ table) => {
      const before = read[ids.indexOf(table.id)];
      return { before, table: { ...table, trail: [...(before?.trail ?? []), table.row.updated] } };
    });
    if (changes.length === 0 || (await swapTables(changes))) return result;
  }
}

self.onmessage = async ({ data }) => {
  try {
    postMessage({ result: await ("engine" in data ? start(data) : perform(data)) });
  } catch (error) {
    postMessage({ fault: error instanceof StorageFault ? error.words : null, cause: String(error) });
  }
};
