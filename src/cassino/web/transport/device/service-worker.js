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
const LANGUAGES = [...new Set(files.flatMap(({ language }) => language ?? []))];
const byAddress = new Map(files.map((file) => [root + file.path, file]));

/** It is the host's and not the edition's, so it is asked for again at each use. */
async function renewHost() {
  const response = await fetch(HOST, { cache: "no-cache" });
  await response.clone().json();
  await (await cacheOf(root)).put(HOST, response.clone());
  return response;
}

/** Marks a language as one that this device uses, in every edition. @param {string} language */
const markOf = (language) => `${root}?language=${language}`;

/** Fetches whatever is missing, in the languages in use, and fails unless all is then kept. @param {string[]} languages More of them. */
async function keepAll(languages) {
  const cache = await cacheOf(root);
  for (const language of languages) await cache.put(markOf(language), new Response());
  const missing = async () => {
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    const used = files.filter(({ language }) => !language || kept.has(markOf(language)));
    return used.filter((file) => !kept.has(keyOf(file, root)));
  };
  if (!(await cache.match(HOST))) await renewHost();
  await inTurns(await missing(), (file) => keptFile(file, root));
  if ((await missing()).length > 0) throw new Error("There is no room for the site.");
}

async function dropOtherEditions() {
  const cache = await cacheOf(root);
  const own = new Set([HOST, ...LANGUAGES.map(markOf), ...files.map((file) => keyOf(file, root))]);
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

/** An edition that marked no language had them all, and any may be in use. */
async function install() {
  const marks = await Promise.all(LANGUAGES.map(async (each) => (await cacheOf(root)).match(markOf(each))));
  await keepAll(worker.registration.active && !marks.some(Boolean) ? LANGUAGES : []);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());

worker.onactivate = (/** @type {any} */ event) =>
  event.waitUntil(dropOtherEditions().then(() => worker.clients.claim()));

worker.onmessage = (/** @type {any} */ event) => {
  const done = event.data === "take over" ? takeOverIfAlone() : keepAll(event.data.split(" ").slice(1));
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
