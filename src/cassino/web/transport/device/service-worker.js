/** Keeps one edition of the site, whole, and answers from it. The builder writes `edition` at the head. */

import { cacheOf, inTurns, keptFile, keyOf } from "./kept.js";

/** @type {any} */
const worker = self;
/** The page is here and not among the files, since some hosts alter HTML. @type {{page: string, files: import("./site.js").SiteFile[]}} */
const { page, files } = worker.edition;
const root = new URL("./", location.href).href;
const HOST = `${root}host.json`;
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' data: blob:",
  "connect-src 'self' wss: ws:", // Relays, whose addresses come with an invitation.
  "base-uri 'none'",
].join("; ");
const byAddress = new Map(files.map((file) => [root + file.path, file]));

/** It is the host's and not the edition's, so it is asked for again at each use. */
async function renewHost() {
  const response = await fetch(HOST, { cache: "no-cache" });
  await response.clone().json();
  await (await cacheOf(root)).put(HOST, response.clone());
  return response;
}

/** Fetches whatever is missing, and fails unless all is then kept. */
async function keepAll() {
  const cache = await cacheOf(root);
  const missing = async () => {
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    return files.filter((file) => !kept.has(keyOf(file, root)));
  };
  if (!(await cache.match(HOST))) await renewHost();
  await inTurns(await missing(), (file) => keptFile(file, root));
  if ((await missing()).length > 0) throw new Error("There is no room for the site.");
}

async function dropOtherEditions() {
  const cache = await cacheOf(root);
  const own = new Set([HOST, ...files.map((file) => keyOf(file, root))]);
  for (const request of await cache.keys()) if (!own.has(request.url)) await cache.delete(request);
}

/** Another tab may be in mid-hand, on the files of the old edition. */
async function takeOverIfAlone() {
  /** @type {{url: string}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => isPage(url)).length > 1) throw new Error("Other tabs are open.");
  worker.skipWaiting();
}

/** @param {string} url */
const isPage = (url) => [root, `${root}index.html`].includes(url.replace(/[?#].*/, ""));

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepAll());

worker.onactivate = (/** @type {any} */ event) =>
  event.waitUntil(dropOtherEditions().then(() => worker.clients.claim()));

worker.onmessage = (/** @type {any} */ event) => {
  const done = event.data === "take over" ? takeOverIfAlone() : keepAll();
  const answer = (/** @type {boolean} */ success) => () => event.ports[0].postMessage(success);
  event.waitUntil(done.then(answer(true), answer(false)));
};

worker.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  const place = root + event.notification.data;
  const shown = worker.clients
    .matchAll({ type: "window" })
    .then((/** @type {any[]} */ [tab]) =>
      tab ? tab.focus().then(() => tab.navigate(place)) : worker.clients.openWindow(place),
    );
  event.waitUntil(shown);
};

worker.onfetch = (/** @type {any} */ event) => {
  const { method, url } = event.request;
  const file = byAddress.get(url);
  if (method !== "GET") return;
  if (file) event.respondWith(keptFile(file, root));
  else if (isPage(url)) {
    const headers = {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": POLICY,
    };
    event.respondWith(new Response(page, { headers }));
  } else if (url === HOST) {
    const renewed = renewHost();
    event.waitUntil(renewed.catch(() => {}));
    event.respondWith(cacheOf(root).then(async (cache) => (await cache.match(HOST)) ?? renewed));
  }
};
