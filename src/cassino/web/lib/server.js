import { api } from "./api.js";

/**
 * @typedef {object} ServerFacts
 * @property {string | null} share_url
 * @property {string[]} levels
 * @property {string} default_level
 * @property {{code: string, name: string}[]} languages
 * @property {Record<string, number>} limits
 */

/** What this server offers. Filled once, before the first page. */
export const server = /** @type {ServerFacts} */ ({});

export async function meetServer() {
  Object.assign(server, await api("/api/server"));
}
