/** Fetching the engine's files, and unpacking them. For a worker. */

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
export async function download(files, root, onprogress) {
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
  return (/** @type {SiteFile[]} */ pieces) => new Blob(pieces.map((piece) => blobs[files.indexOf(piece)]));
}

/** @param {Blob} blob */
export const unzipping = (blob) => blob.stream().pipeThrough(new DecompressionStream("gzip"));

/** @param {Blob} blob */
export const unzipped = async (blob) => new Uint8Array(await new Response(unzipping(blob)).arrayBuffer());

/** A bundle is a line of JSON with each file's path and size, then their bytes. @param {Uint8Array<ArrayBuffer>} bundle */
export function filesIn(bundle) {
  let end = bundle.indexOf(NEWLINE) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bundle.subarray(0, end)));
  return index.map(([path, size]) => {
    end += size;
    return { path, bytes: bundle.subarray(end - size, end) };
  });
}

/** @param {ReturnType<typeof filesIn>} files */
export function bundled(files) {
  const index = JSON.stringify(files.map(({ path, bytes }) => [path, bytes.length]));
  return new Blob([`${index}\n`, ...files.map(({ bytes }) => bytes)]);
}

/** @param {any} FS Python's file system. @param {ReturnType<typeof filesIn>} files */
export function install(FS, files) {
  let folder = "";
  for (const { path, bytes } of files) {
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== folder) FS.mkdirTree(parent);
    folder = parent;
    FS.writeFile(path, bytes, { canOwn: true });
  }
}

/**
 * Frees a large buffer now, by posting it to nobody. The collector may not come by for minutes, and
 * `transfer(0)` frees nothing in Chromium once a Blob or a Response has touched the buffer.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function release({ buffer }) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}
