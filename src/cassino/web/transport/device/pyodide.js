/** Loading Pyodide from bytes in hand, safely on every phone. It offers no way to, so globals are swapped meanwhile. */

/** The first byte of every instruction of WebAssembly's garbage collection. */
const GC_PREFIX = 0xfb;
const LARGEST_HELPER = 2048;
const FIRST_SOUND_SAFARI = 26;

/**
 * Garbage-collected WebAssembly crashed iOS 18 (Pyodide's issues 5428 and 5670). In a worker an iPad passes for a
 * Mac, and browsers other than Safari do not say which WebKit they have, so all but a new Safari go without.
 */
export function mayCrashOnWasmGc(agent = navigator.userAgent) {
  const isWebKit = agent.includes("AppleWebKit") && !/Chrom(e|ium)\//.test(agent);
  return isWebKit && Number(/Version\/(\d+)/.exec(agent)?.[1] ?? 0) < FIRST_SOUND_SAFARI;
}

/** Pyodide tries two small modules that need it, and does their work in JavaScript if they are refused. */
function withoutWasmGc() {
  const { compile, Module } = WebAssembly;
  /** @param {any} bytes */
  function checked(bytes) {
    if (bytes.byteLength < LARGEST_HELPER && new Uint8Array(bytes).includes(GC_PREFIX))
      throw new WebAssembly.CompileError("Garbage collection is not safe in this browser");
    return bytes;
  }
  return {
    compile: async (/** @type {BufferSource} */ bytes) => compile(checked(bytes)),
    Module: new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) }),
  };
}

/** Gives the function that puts them back. @param {any} owner @param {Record<string, unknown>} replacements */
function swap(owner, replacements) {
  const originals = Object.fromEntries(Object.keys(replacements).map((name) => [name, owner[name]]));
  Object.assign(owner, replacements);
  return () => Object.assign(owner, originals);
}

/**
 * @param {string[]} scripts The addresses of Pyodide's loader, and of its module.
 * @param {Map<string, BodyInit>} binaries What it fetches, by how each address ends. Anything else is empty.
 * @param {string[]} libraries Those to link before Python starts, so that each start gives them the same addresses.
 * @param {object} options For `loadPyodide`.
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function loadPyodide(scripts, binaries, libraries, options) {
  /** @type {(cause: unknown) => void} */
  let fail = () => {};
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    fail = reject;
  });
  /** @param {string} url */
  async function fetch(url) {
    const [, body = ""] = [...binaries].find(([ending]) => String(url).endsWith(ending)) ?? [];
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  }
  const { warn } = console;
  const undoing = [
    // Pyodide only warns of an error in instantiating, such as too little memory, and then waits for ever.
    swap(console, {
      warn: (/** @type {unknown} */ what) => (what instanceof Error ? fail(what) : warn(what)),
    }),
    swap(self, { fetch, onunhandledrejection: (/** @type {any} */ event) => fail(event.reason) }),
    swap(WebAssembly, mayCrashOnWasmGc() ? withoutWasmGc() : {}),
  ];
  try {
    const [loader, module] = await Promise.all(scripts.map((url) => import(url)));
    /** @param {any} settings */
    async function createPyodideModule(settings) {
      const made = await module.default(Object.assign(settings, { dynamicLibraries: libraries }));
      // Pyodide asks for the room that a snapshot needs, but its module does not listen.
      if (settings.INITIAL_MEMORY > made.HEAP8.length) made.growMemory(settings.INITIAL_MEMORY);
      return made;
    }
    return await Promise.race([failure, loader.loadPyodide({ ...options, createPyodideModule })]);
  } finally {
    for (const undo of undoing) undo();
    binaries.clear();
  }
}
