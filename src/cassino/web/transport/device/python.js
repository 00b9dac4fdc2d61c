/** Starting Python, with the game in it, from the site's files. For a worker. */

import { inTurns, keptFile } from "./kept.js";

/** @typedef {import("./site.js").SiteFile} SiteFile */
/** @typedef {{stage: "loading" | "paused" | "starting", share?: number}} Progress */

const LONGEST_RETRY_MS = 15_000;
const NEWLINE = 10;

/**
 * Every piece's bytes, however often the network fails.
 * @param {SiteFile[]} files
 * @param {string} root
 * @param {(progress: Progress) => void} onprogress
 */
async function download(files, root, onprogress) {
  const whole = files.reduce((sum, { size }) => sum + size, 0);
  let share = 0;
  const blobs = await inTurns(files, async (file) => {
    for (let failures = 0; ; failures++) {
      try {
        const blob = await (await keptFile(file, root)).blob();
        share += file.size / whole;
        onprogress({ stage: "loading", share });
        return blob;
      } catch {
        onprogress({ stage: "paused", share });
        await new Promise((resolve) => setTimeout(resolve, Math.min(LONGEST_RETRY_MS, 500 * 2 ** failures)));
      }
    }
  });
  return new Map(files.map((file, index) => [file, blobs[index]]));
}

/** @param {Blob[]} pieces */
function unzipped(pieces) {
  return new Response(new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** A bundle is a line of JSON with each file's path and size, then their bytes. @param {any} FS @param {ArrayBuffer} bundle */
function unpack(FS, bundle) {
  const bytes = new Uint8Array(bundle);
  let at = bytes.indexOf(NEWLINE) + 1;
  let folder = "";
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== folder) FS.mkdirTree(parent);
    folder = parent;
    FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/**
 * Pyodide has no way to be handed its two files. Its zip is left empty, since the library is unpacked.
 * This stands apart so that the functions which Pyodide keeps do not keep the bytes.
 * @param {ArrayBuffer} wasm
 * @returns {typeof fetch}
 */
function fetchGiving(wasm) {
  const headers = { "Content-Type": "application/wasm" };
  return async (url) => new Response(String(url).endsWith(".wasm") ? wasm : "", { headers });
}

/**
 * @param {import("./site.js").Engine} engine
 * @param {string} root
 * @param {(progress: Progress) => void} onprogress
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function startPython({ scripts, interpreter, library, game, abi }, root, onprogress) {
  const blobs = await download([...scripts, ...interpreter, ...library, ...game], root, onprogress);
  onprogress({ stage: "starting" });
  const [wasm, ...bundles] = [interpreter, library, game].map((pieces) =>
    unzipped(pieces.flatMap((piece) => blobs.get(piece) ?? [])),
  );
  const [loader, module] = await Promise.all(scripts.map(({ path }) => import(root + path)));
  // Pyodide would wait for ever on a module that the browser rejects.
  if (!WebAssembly.validate(await wasm)) throw new WebAssembly.CompileError("WebAssembly is too old");

  const realFetch = fetch;
  self.fetch = fetchGiving(await wasm);
  try {
    return await loader.loadPyodide({
      indexURL: root,
      env: { PYTHONPATH: "/lib/python3.14" },
      createPyodideModule: module.default,
      lockFileContents: { info: { abi_version: abi }, packages: {} },
      fsInit: async (/** @type {unknown} */ FS) => {
        for (const bundle of bundles) unpack(FS, await bundle);
      },
    });
  } finally {
    self.fetch = realFetch;
  }
}
