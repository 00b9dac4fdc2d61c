/** The site's files in the browser's cache. The builder also puts this at the head of the service worker. */

/** @typedef {import("./site.js").SiteFile} SiteFile */

/** A file is kept under its hash, so an update fetches only what has changed. @param {SiteFile} file @param {string} root */
export const keyOf = ({ integrity }, root) => `${root}?${encodeURIComponent(integrity)}`;

/** @param {string} root */
const cacheName = (root) => `cassino ${root}`;

/** @param {string} root */
export const cacheOf = (root) => caches.open(cacheName(root));

/**
 * A file from the cache, or else from the host, checked against its hash and then kept if it can be.
 * @param {SiteFile} file
 * @param {string} root
 * @returns {Promise<Response>}
 */
export async function keptFile(file, root) {
  // There is no cache on plain http, nor where storage is blocked.
  const kept = await self.caches?.match(keyOf(file, root), { cacheName: cacheName(root) }).catch(() => null);
  if (kept) return kept;
  const cache = "caches" in self ? await cacheOf(root).catch(() => null) : null;
  const fetched = await fetch(root + file.path, { integrity: file.integrity, cache: "no-cache" });
  // Made anew, it forgets its address, which differs in the next version.
  const headers = { "Content-Type": fetched.headers.get("Content-Type") ?? "" };
  const response = new Response(await fetched.blob(), { headers });
  await cache?.put(keyOf(file, root), response.clone()).catch(() => {});
  return response;
}

/**
 * `action` on each item, a few at a time, so that what an interrupted download has finished is most of it.
 * @template T, R
 * @param {T[]} items
 * @param {(item: T) => Promise<R>} action
 */
export async function inTurns(items, action, atOnce = 4) {
  /** @type {R[]} */
  const results = [];
  const queue = items.entries();
  const work = async () => {
    for (const [index, item] of queue) results[index] = await action(item);
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  return results;
}
