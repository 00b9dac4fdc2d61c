/** The state that each table last showed, so that a kept game is drawn while the engine is still starting. */

import { collection, loadAbout } from "../../store/collection.js";
import { readTables } from "../../store/tables.js";

/** @typedef {import("../request.js").Request} Request */
/** @typedef {import("../request.js").Reply} Reply */

/** By table. @type {import("../../store/collection.js").Collection<{asker: string, version: number, reply: Reply}>} */
export const lastStates = collection("last-states", { isSound: (kept) => kept?.reply, exported: false });

/** @param {Request} request */
const tableOf = ({ method, path }) => method === "GET" && /^\/api\/tables\/(\w+)$/.exec(path)?.[1];

/** A state is for one seat, in one language, and in the shape of one edition. @param {Request} request */
const askerOf = ({ token, lang }) => `${token} ${lang} ${import.meta.url}`;

/** @param {Request} request @param {Reply} reply */
export function noteState(request, reply) {
  const id = tableOf(request);
  if (!id || reply.status !== 200) return;
  const { version, phase } = JSON.parse(reply.text);
  if (phase !== "over") lastStates.set(id, { asker: askerOf(request), version, reply });
  else if (lastStates.get(id)) lastStates.remove(id);
}

/** What the engine would answer, if that is known and the table has not changed since. @param {Request} request */
export async function knownState(request) {
  const id = tableOf(request);
  if (!id) return undefined;
  const [[table]] = await Promise.all([
    readTables([id]).catch(() => []),
    lastStates.get(id) ?? loadAbout(id),
  ]);
  const kept = lastStates.get(id);
  return kept?.asker === askerOf(request) && kept.version === table?.row.version ? kept.reply : undefined;
}
