/** What the builder wrote into the static site's page. */

/**
 * @typedef {{path: string, size: number, integrity: string}} SiteFile
 * @typedef {object} Engine
 * @property {SiteFile[]} scripts Pyodide's loader, then its module.
 * @property {SiteFile[]} interpreter Like the next two, the pieces of one gzip stream.
 * @property {SiteFile[]} library
 * @property {SiteFile[]} game
 * @property {string} abi
 */

/** @type {{engine: Engine, answers: string[]}} `answers` are the API's paths that are files. */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");

/** The site's folder. */
export const root = new URL("./", location.href).href;
