import { api } from "./api.js";
import { meetHost } from "./transport.js";

/**
 * @typedef {object} ServerFacts
 * @property {string | null} share_url
 * @property {string[]} other_urls
 * @property {string[]} levels
 * @property {string} default_level
 * @property {{code: string, name: string}[]} languages
 * @property {Record<string, number>} limits
 * @property {boolean} isHere A Cassino server sent this page.
 * @property {boolean} relayed Failing that, friends are reached through relays, so no table has a clock.
 * @property {boolean} friends Other devices can come to a table, in one of those ways.
 * @property {string | null} friends_url Failing both, a server elsewhere.
 */

/** What this server offers. Filled once, before the first page. */
export const server = /** @type {ServerFacts} */ ({});

export async function meetServer() {
  const [facts, host] = await Promise.all([api("/api/server"), meetHost()]);
  Object.assign(server, facts, host);
}
