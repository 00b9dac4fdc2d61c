/** Elements are built here and never from markup, so whatever a person types stays text. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */
/** @typedef {Record<string, unknown>} Attributes */

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(3)
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Sets attributes. `onclick` and the like become listeners; false and null remove, except in ARIA states.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else if (name.startsWith("on"))
      element.addEventListener(name.slice(2), /** @type {() => void} */ (value));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/** Gives a stylesheet numbers: `{ row: 2 }` sets `--row`. @param {HTMLElement} element @param {Record<string, number>} numbers */
export function setNumbers(element, numbers, unit = "") {
  for (const [name, value] of Object.entries(numbers)) element.style.setProperty(`--${name}`, value + unit);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes, ...children) {
  return fill(set(document.createElement(tag), attributes ?? {}), ...children);
}

/**
 * @param {string} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes ?? {}), ...children);
}

/** @type {Map<string, Element>} */
const drawings = new Map();

/** A copy of a drawing that is made only once, since copying is much quicker. @template {Element} E @param {string} name @param {() => E} draw */
export function copyOf(name, draw) {
  const drawing = drawings.get(name) ?? draw();
  drawings.set(name, drawing);
  return /** @type {E} */ (drawing.cloneNode(true));
}

/** @typedef {ReturnType<typeof createKeeper>} Keeper */

/** Gives a function that hands back the element last drawn in a slot, until the facts that it shows change. */
export function createKeeper() {
  /** @type {Map<string, {look: string, element: HTMLElement}>} */
  const kept = new Map();
  /** @param {string} slot @param {unknown} facts @param {() => HTMLElement} draw */
  return (slot, facts, draw) => {
    const [old, look] = [kept.get(slot), JSON.stringify([facts])];
    const now = old?.look === look ? old : { look, element: draw() };
    kept.set(slot, now);
    return now.element;
  };
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/**
 * Like `fill`, but changes only what differs, so that the rest need not be laid out again. For what has no listeners.
 * @param {Element} element
 * @param {Child[]} children
 */
export function patch(element, ...children) {
  const wanted = nodes(children).map((child) => (child instanceof Node ? child : new Text(child)));
  while (element.childNodes.length > wanted.length) element.lastChild?.remove();
  for (const [index, node] of wanted.entries()) {
    const old = element.childNodes[index];
    if (!old) element.append(node);
    else if (old.isEqualNode(node)) continue;
    else if (old instanceof HTMLElement && node instanceof HTMLElement && isSameKind(old, node)) {
      for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()]))
        if (old.getAttribute(name) !== node.getAttribute(name)) set(old, { [name]: node.getAttribute(name) });
      patch(old, ...node.childNodes);
    } else old.replaceWith(node);
  }
}

/** The page's policy lets no `style` attribute be copied. @param {HTMLElement} a @param {HTMLElement} b */
function isSameKind(a, b) {
  return a.tagName === b.tagName && a.className === b.className && a.style.cssText === b.style.cssText;
}

/**
 * Makes `children` the element's children, leaving in place those already there so that they keep focus.
 * @template {Element} E
 * @param {E} parent
 * @param {Leaf[]} wanted Any that is no element is left out.
 */
export function arrange(parent, wanted) {
  const children = wanted.filter((child) => child instanceof Element);
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
  return parent;
}

/**
 * Refills an element, and gives the focus back to the control with the same `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(element, ...children);
  if (key) all(element, `[data-key="${CSS.escape(key)}"]`)[0]?.focus();
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** Adds a stylesheet once, and waits for it. @param {string} href From the page's folder. */
export function loadStyles(href) {
  const url = new URL(`../${href}`, import.meta.url);
  const loading =
    stylesheets.get(href) ??
    new Promise((onload, reject) => {
      const onerror = () => {
        stylesheets.delete(href);
        reject(new TypeError(`Could not load ${href}`));
      };
      document.head.append(h("link", { rel: "stylesheet", href: url, onload, onerror }));
    });
  stylesheets.set(href, loading);
  return loading;
}

/** A panel with a heading. @param {string} title @param {Child[]} children */
export const section = (title, ...children) =>
  h("section", { class: "panel stack" }, h("h2", null, title), ...children);
