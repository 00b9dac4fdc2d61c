import { api } from "./api.js";
import { onDevice } from "./transport.js";

/**
 * @typedef {object} ServerFacts
 * @property {string | null} share_url
 * @property {string[]} other_urls
 * @property {string[]} levels
 * @property {string} default_level
 * @property {{code: string, name: string}[]} languages
 * @property {Record<string, number>} limits
 * @property {boolean} friends Whether a server is here, so that other devices can come to a table.
 * @property {boolean} [relayed] Friends are reached through relays, so no table has a clock.
 * @property {string | null} friends_url Failing that, a server elsewhere.
 */

/** What this server offers. Filled once, before the first page. */
export const server = /** @type {ServerFacts} */ ({});

export async function meetServer() {
  const [facts, host] = await Promise.all([api("/api/server"), onDevice?.then((it) => it.host())]);
  Object.assign(server, facts, { friends: true, friends_url: null }, host);
}
