/** What the builder wrote into the static site's page. */

/**
 * @typedef {{path: string, size: number, integrity: string, language?: string}} SiteFile
 * @typedef {object} Engine
 * @property {SiteFile[]} scripts Pyodide's loader, its module, and the decoder of Zstandard.
 * @property {SiteFile[]} interpreter The pieces of one gzip stream, as `game` is.
 * @property {SiteFile[]} library The pieces of one Zstandard frame.
 * @property {SiteFile[]} game
 * @property {SiteFile[]} languages A gzipped bundle each.
 * @property {string} abi
 */

/** @type {{engine: Engine, answers: string[]}} `answers` are the API's paths that are files. */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");

/** The site's folder. */
export const root = new URL("./", location.href).href;
