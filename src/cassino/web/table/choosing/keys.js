/** Keys that work while the focus is in the table, or nowhere. Tab, Enter and Space need nothing from us. */

import { all } from "../../kit/dom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The nearest card or move in a direction. @param {HTMLElement} root @param {Element} from @param {number[]} direction */
function neighbour(root, from, [dx, dy]) {
  const [x0, y0] = centre(from);
  const ahead = all(root, "button.piece, .action").flatMap((element) => {
    const [x, y] = centre(element);
    const along = (x - x0) * dx + (y - y0) * dy;
    const aside = Math.abs((x - x0) * dy + (y - y0) * dx);
    return along > 20 ? [{ element, cost: along + aside * (dx ? 8 : 0.4) }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.element;
}

/** @param {HTMLElement} root @param {{clear: () => unknown, read: () => unknown}} commands @param {AbortSignal} [signal] */
export function enableKeys(root, { clear, read }, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    // A button that goes while it has the focus leaves it with the body.
    const adrift = target === document.body && key !== "Tab" && !document.querySelector("dialog[open]");
    if (adrift) root.focus({ preventScroll: true });
    if (!root.contains(document.activeElement)) return;
    const card = /^[1-9]$/.test(key) && all(root, ".hand button")[Number(key) - 1];
    if (card) {
      card.focus();
      card.click();
    } else if (key in ARROWS) neighbour(root, document.activeElement ?? root, ARROWS[key])?.focus();
    else if (key === "Escape") clear();
    else if (key.toLowerCase() === "m") all(root, ".action")[0]?.focus();
    else if (key.toLowerCase() === "t") read();
    else return;
    event.preventDefault();
  }

  document.addEventListener("keydown", onKey, { signal });
}
