/** Time and travel on the table, at the person's pace. */

import { settings } from "../../store/settings.js";
import { cardElement } from "../cards/card.js";

/** @type {Record<string, number>} */
const PACES = { slow: 1.8, normal: 1, fast: 0.5, instant: 0 };

/** A time at normal pace, as it is at the chosen one. A page out of sight takes none. @param {number} ms */
export function paced(ms) {
  return document.hidden ? 0 : ms * (PACES[settings().pace] ?? 1);
}

/** @param {number} ms */
export async function pause(ms) {
  if (paced(ms)) await new Promise((resolve) => setTimeout(resolve, paced(ms)));
}

export function mayMove() {
  return paced(1) > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** A card laid over the table at a place on the screen. @param {HTMLElement} root @param {string | null} card @param {DOMRect} at */
export function floatCard(root, card, at) {
  const element = cardElement(card);
  const origin = root.getBoundingClientRect();
  element.classList.add("floating");
  element.setAttribute("aria-hidden", "true");
  element.style.setProperty("--card", `${at.width}px`);
  element.style.left = `${at.x - origin.x}px`;
  element.style.top = `${at.y - origin.y}px`;
  root.append(element);
  return element;
}

/** A card-shaped place in the middle of an element. @param {Element} element @param {number} width */
export function middleOf(element, width) {
  const box = element.getBoundingClientRect();
  return new DOMRect(
    box.x + (box.width - width) / 2,
    box.y + (box.height - width * 1.4) / 2,
    width,
    width * 1.4,
  );
}

/**
 * Sends a card from one place to another. `lands` is the card that it becomes, hidden until it arrives.
 * @param {HTMLElement} root
 * @param {{card: string | null, from: DOMRect, to: DOMRect, lands?: HTMLElement, delay?: number}} flight
 */
export async function fly(root, { card, from, to, lands, delay = 0 }) {
  if (!mayMove() || !from.width || !to.width) return;
  // Drawn at the size that it keeps, so that its face doesn't change on landing.
  const base = lands ? to : from;
  const ghost = floatCard(root, card, base);
  const at = (/** @type {DOMRect} */ { x, y, width }) =>
    `translate(${x - base.x}px, ${y - base.y}px) scale(${width / base.width})`;
  lands?.classList.add("awaited");
  ghost.animate(
    [{ transform: at(from) }, { opacity: 1, offset: 0.85 }, { transform: at(to), opacity: lands ? 1 : 0 }],
    { duration: paced(400), delay: paced(delay), easing: "cubic-bezier(.4, 0, .2, 1)", fill: "both" },
  );
  await pause(400 + delay);
  lands?.classList.remove("awaited");
  ghost.remove();
}
