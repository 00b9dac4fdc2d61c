/**
 * Python's memory as it is once the game is imported, and the files that it may yet read. The first start keeps them,
 * and later ones begin from there. They can always be made again, so they are kept only where there is room to spare.
 */

/** @template Part @typedef {{library: Part, memory: Part}} Snapshot */

const PARTS = /** @type {const} */ (["library", "memory"]);
const SPARE_BYTES = 250e6;

/** @param {string} root */
const cacheName = (root) => `cassino snapshot ${root}`;

/** It fits only this edition, in this version of this browser. @param {string} part */
const keyOf = (part) => `${import.meta.url}?${part}&${encodeURIComponent(navigator.userAgent)}`;

/** @param {string} root @returns {Promise<Snapshot<Response> | null>} */
export async function findSnapshot(root) {
  try {
    const where = { cacheName: cacheName(root) };
    const [library, memory] = await Promise.all(PARTS.map((part) => caches.match(keyOf(part), where)));
    return library && memory ? { library, memory } : null;
  } catch {
    return null; // There is no cache on plain http, nor where storage is blocked.
  }
}

export async function hasRoomForSnapshot() {
  const { quota = 0, usage = 0 } = (await navigator.storage?.estimate?.().catch(() => null)) ?? {};
  // Safari before 17 gives no estimate, and allows a site a gigabyte.
  return "caches" in self && (quota === 0 || quota - usage > SPARE_BYTES);
}

/** Answers whether there was one. @param {string} root */
export const dropSnapshot = async (root) =>
  (await self.caches?.delete(cacheName(root)).catch(() => false)) ?? false;

/** @param {string} root @param {Snapshot<Blob>} parts */
export async function keepSnapshot(root, parts) {
  try {
    await dropSnapshot(root);
    const cache = await caches.open(cacheName(root));
    for (const part of PARTS) await cache.put(keyOf(part), new Response(parts[part]));
  } catch {
    await dropSnapshot(root);
  }
}
