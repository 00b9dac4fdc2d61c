/** Starting Python, with the game in it, from the site's files. For a worker. */

import { bundled, download, filesIn, install, release, unzipped, unzipping } from "./download.js";
import { keptFile } from "./kept.js";
import { loadPyodide } from "./pyodide.js";
import { findSnapshot, hasRoomForSnapshot, keepSnapshot } from "./snapshot.js";

/** @typedef {import("./site.js").Engine} Engine */
/** @typedef {import("pyodide").PyodideAPI} Python */
/** @typedef {ReturnType<typeof filesIn>[number]} File */

// Importing makes no garbage, so looking for it only costs time.
const IMPORT = "import gc; gc.disable(); import cassino.device.bridge";
const REHEARSE = "from cassino.device.rehearsal import rehearse; rehearse(); gc.collect(); gc.freeze()";
const IMPORTED = `import sys; "\\n".join(str(vars(it).get("__file__")) for it in sys.modules.values() if type(it) is type(sys))`;

/** @param {Response} response */
const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());

/** Browsers cannot unpack Zstandard, which saves a megabyte here. @param {Blob} blob @param {string} decoder @returns {Promise<Uint8Array<ArrayBuffer>>} */
async function unpackLibrary(blob, decoder) {
  const [{ decompress }, packed] = await Promise.all([import(decoder), blob.arrayBuffer()]);
  return decompress(new Uint8Array(packed));
}

const isCompiled = (/** @type {string} */ path) => path.endsWith(".so");

/** A compiled module is linked before Python starts, which then needs only to find its name. @param {File} file */
const asInstalled = (file) => (isCompiled(file.path) ? { ...file, bytes: new Uint8Array() } : file);

/** Removes the modules that Python has read, and answers with the other files. @param {Python} python @param {File[]} files */
function unimported(python, files) {
  const imported = new Set(python.runPython(IMPORTED).split("\n"));
  const isRead = (/** @type {File} */ { path }) => imported.has(path) && !isCompiled(path);
  for (const { path } of files.filter(isRead)) python.FS.unlink(path);
  return files.filter((file) => !isRead(file));
}

/** @param {Python} python @param {Blob} library @param {string} root */
function takeSnapshot(python, library, root) {
  const bytes = /** @type {Uint8Array<ArrayBuffer>} */ (python.makeMemorySnapshot());
  keepSnapshot(root, { library, memory: new Blob([bytes]) });
  release(bytes);
}

/**
 * @param {Engine} engine
 * @param {string} root
 * @param {(progress: import("./download.js").Progress) => void} onprogress
 * @returns {Promise<Python>}
 */
export async function startPython({ scripts, interpreter, library, game, abi }, root, onprogress) {
  const snapshot = await findSnapshot(root);
  const [loader, module, decoder] = scripts.map(({ path }) => root + path);
  const reading = snapshot && { library: bytesOf(snapshot.library), memory: bytesOf(snapshot.memory) };
  const wanted = [...interpreter, ...(snapshot ? [] : [...game, ...scripts, ...library])];
  const joined = await download(wanted, root, onprogress);
  onprogress({ stage: "starting" });
  const willSnapshot = !snapshot && (await hasRoomForSnapshot());
  const bundles = await Promise.all(
    reading ? [reading.library] : [unpackLibrary(joined(library), decoder), unzipped(joined(game))],
  );
  const files = bundles.flatMap(filesIn);
  const compiled = files.filter(({ path }) => isCompiled(path));
  /** @type {Map<string, BodyInit>} */
  const binaries = new Map(compiled.map(({ path, bytes }) => [path, bytes]));
  binaries.set(".wasm", unzipping(joined(interpreter)));
  const python = await loadPyodide(
    [loader, module],
    binaries,
    compiled.map(({ path }) => path),
    {
      indexURL: root,
      env: { PYTHONPATH: "/lib/python3.14" },
      lockFileContents: { info: { abi_version: abi }, packages: {} },
      fsInit: async (/** @type {unknown} */ FS) => install(FS, files.map(asInstalled)),
      _loadSnapshot: reading?.memory,
      _makeSnapshot: willSnapshot,
    },
  );
  if (reading) release(await reading.memory);
  else python.runPython(IMPORT);
  if (willSnapshot) python.runPython(REHEARSE);
  const needed = reading ? files : unimported(python, files);
  if (willSnapshot) takeSnapshot(python, bundled(needed), root);
  // Copies of the few files that may yet be read let the bundles go.
  install(
    python.FS,
    needed.map(asInstalled).map(({ path, bytes }) => ({ path, bytes: bytes.slice() })),
  );
  bundles.forEach(release);
  python.pyimport("cassino.device.bridge").start();
  return python;
}

/** Adds a language's catalogue. English is there from the start, to fall back on. @param {Python} python @param {import("./site.js").SiteFile} file @param {string} root */
export async function addLanguage(python, file, root) {
  install(python.FS, filesIn(await unzipped(await (await keptFile(file, root)).blob())));
  python.pyimport("cassino.device.bridge").reread_languages();
}
