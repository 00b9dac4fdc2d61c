/** A finished game's table is several times the size of its record, which is all that a replay needs. */

import { language } from "../../kit/words.js";
import { saved } from "../../store/collection.js";
import { loadGame, rememberGame } from "../../store/games.js";
import { records } from "../../store/records.js";
import { dropTable, readTables, tableIds, trailOf } from "../../store/tables.js";
import { askEngine } from "./engine.js";

/** How long the count can still be opened, and a rematch asked for. */
const KEPT_MS = 2 * 86_400_000;

/** The table goes only once its whole record is on disk. @param {import("../../store/games.js").SavedGame} game */
async function prune({ id, token, hands }) {
  const [table] = await readTables([id]);
  if (!table || table.shared) return;
  const request = { method: "GET", path: `/api/tables/${id}/record`, token, lang: language() };
  const { status, text } = await askEngine(request);
  if (status !== 200) return;
  records.set(id, { text, hands, trail: trailOf(table) });
  rememberGame({ id, recorded: hands, gone: true });
  await saved();
  await dropTable(id);
}

/** One at a time, so that the engine is never long in answering the person. */
export async function pruneTables() {
  for (const id of await tableIds()) {
    const game = location.hash.includes(id) ? undefined : await loadGame(id);
    if (game?.phase === "over" && Date.now() - game.updated > KEPT_MS) await prune(game);
  }
}
