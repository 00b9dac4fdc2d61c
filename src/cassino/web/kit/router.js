/** Pages live in the address's fragment, so invitations and seat tokens never reach a log. */

import { closeDialogs } from "./dialog.js";
import { fill, h, loadStyles, set } from "./dom.js";
import { messageOf } from "./notices.js";
import { guardTaps } from "./taps.js";
import { t } from "./words.js";

/**
 * @typedef {object} Page
 * @property {HTMLElement} root
 * @property {Record<string, string>} params
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the person leaves the page.
 *
 * @typedef {object} Route
 * @property {string} path Such as "/table/:id".
 * @property {() => Promise<{render: (page: Page) => unknown}>} load
 * @property {string[]} [styles]
 * @property {boolean} [full] Fills the window instead of scrolling.
 * @property {Entry} [nav]
 *
 * @typedef {object} Entry A route's line in one of the constant places.
 * @property {"play" | "learn" | "real" | "you"} place
 * @property {string} label A catalogue key, as `about` is.
 * @property {string} about
 * @property {string} icon
 * @property {() => boolean} [when] Whether it is offered here and now.
 */

/** @type {Route[]} */
let routes = [];
let visit = new AbortController();
let address = "";

/** The browser tells of a new address a moment late. Meanwhile the old page must not write over it. */
const isLeaving = () => location.hash !== address;

/** @param {string} path @param {{replace?: boolean}} [how] */
export function go(path, { replace = false } = {}) {
  if (replace && isLeaving()) return;
  if (location.hash === `#${path}`) showPage();
  else if (replace) location.replace(`#${path}`);
  else location.hash = path;
}

/** Changes the address without showing another page. @param {string} path */
export function replacePath(path) {
  if (isLeaving()) return;
  history.replaceState(null, "", `#${path}`);
  address = location.hash;
}

/** @param {string} path @param {string} [origin] */
export function linkTo(path, origin = location.origin) {
  return new URL(`${location.pathname}#${path}`, origin).href;
}

/** The code that ends a link, without the punctuation or words that a chat may have run on to it. @param {string} text */
export function secretIn(text) {
  return text.replace(/[^\w-].*/s, "");
}

/** The routes that the places offer. */
export function destinations() {
  return routes.flatMap(({ path, nav }) => (nav && (nav.when?.() ?? true) ? [{ path, ...nav }] : []));
}

/** A link that was cut off in an escape names no page. @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Error(t("app.no_such_page"));
  }
}

/** @param {string} path */
function match(path) {
  for (const route of routes) {
    const found = new RegExp(`^${route.path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`).exec(path);
    if (!found) continue;
    const params = Object.entries(found.groups ?? {}).map(([name, text]) => [name, decoded(text)]);
    return { route, params: Object.fromEntries(params) };
  }
  throw new Error(t("app.no_such_page"));
}

/** Fetches a page's code ahead of its showing. @param {string} path */
export function preload(path) {
  match(path)
    .route.load()
    .catch(() => {});
}

/** @param {unknown} error */
function trouble(error) {
  // A module that failed to load stays failed until the page is loaded again.
  const retry = () => location.reload();
  return [
    h("h1", null, t("app.trouble")),
    h("p", { class: "note bad" }, error instanceof TypeError ? t("app.offline") : messageOf(error)),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: "#/" }, t("nav.home")),
      h("button", { class: "button", onclick: retry }, t("app.retry")),
    ),
  ];
}

/** Renders the page that the address names. */
export async function showPage() {
  visit.abort();
  visit = new AbortController();
  address = location.hash;
  const { signal } = visit;
  const [, path, query] = /^#?([^?]*)\??(.*)$/s.exec(address) ?? [];
  // While a page is busy, the one that it replaces shows a bar, and an empty one shows that it is loading.
  const busy = { "aria-busy": true, "data-loading": t("app.loading") };
  const root = h("main", busy);
  set(document.querySelector("main") ?? root, busy);
  /** @param {string} layout */
  const mount = (layout) => {
    document.body.dataset.layout = layout;
    document.querySelector("main")?.replaceWith(root);
    scrollTo(0, 0);
  };
  try {
    const { route, params } = match(path || "/");
    const [page] = await Promise.all([route.load(), ...(route.styles ?? []).map(loadStyles)]);
    if (signal.aborted) return;
    mount(route.full ? "full" : "column");
    await page.render({ root, params, query: new URLSearchParams(query), signal });
  } catch (error) {
    if (signal.aborted) return;
    fill(root, trouble(error));
    mount("column");
  }
  if (signal.aborted) return;
  root.removeAttribute("aria-busy");
  const heading = root.querySelector("h1");
  document.title = [...new Set([heading?.textContent, t("app.name")])].filter(Boolean).join(" · ");
  heading?.setAttribute("tabindex", "-1");
  if (!root.contains(document.activeElement)) heading?.focus({ preventScroll: true });
}

/** @param {Route[]} pages */
export function startRouter(pages) {
  routes = pages;
  guardTaps();
  addEventListener("hashchange", () => {
    closeDialogs();
    showPage();
  });
  return showPage();
}
