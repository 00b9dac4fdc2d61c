/** Time and travel on the table, at the person's pace. */

import { setNumbers } from "../../kit/dom.js";
import { settings } from "../../store/settings.js";
import { cardElement } from "../cards/card.js";

/** @type {Record<string, number>} */
const PACES = { slow: 1.8, normal: 1, fast: 0.5, instant: 0 };
const FLIGHT_MS = 400;
const EASING = "cubic-bezier(.3, 0, .15, 1)";
/** A press this soon after the show began is the rest of a double tap. */
const SETTLING_MS = 350;
const SKIPPING_KEYS = ["Escape", " "];

/** Aborts when the person skips what is being shown. */
let show = new AbortController();

/** A time at normal pace, as it is at the chosen one. A page out of sight takes none. @param {number} ms */
export function paced(ms) {
  return document.hidden || show.signal.aborted ? 0 : ms * (PACES[settings().pace] ?? 1);
}

/** @param {number} ms */
export async function pause(ms) {
  if (!paced(ms)) return;
  await new Promise((resolve) => {
    setTimeout(resolve, paced(ms));
    show.signal.addEventListener("abort", resolve);
  });
}

/** Runs `work`, whose pauses all end at a press on `element` or at Space or Escape. @param {Element} element @param {() => Promise<unknown>} work */
export async function skippable(element, work) {
  const [begun, listening] = [performance.now(), new AbortController()];
  const skip = () => performance.now() - begun > SETTLING_MS && show.abort();
  const { signal } = listening;
  element.addEventListener("pointerdown", skip, { signal });
  addEventListener("keydown", ({ key }) => SKIPPING_KEYS.includes(key) && skip(), { signal });
  try {
    await work();
  } finally {
    listening.abort();
    show = new AbortController();
  }
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const mayMove = () => paced(1) > 0 && !prefersStillness();

/**
 * A card laid over the table at a place on the screen.
 * @param {HTMLElement} root
 * @param {string | null} card
 * @param {DOMRect} at
 * @param {DOMRect} [origin] Where `root` is. Whoever lays several measures it once.
 */
export function floatCard(root, card, at, origin = root.getBoundingClientRect()) {
  const element = setNumbers(
    cardElement(card),
    { card: at.width, x: at.x - origin.x, y: at.y - origin.y },
    "px",
  );
  element.classList.add("floating");
  element.setAttribute("aria-hidden", "true");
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

/** The transform that makes what lies at `base` seem to lie at `place`. @param {DOMRect} place @param {DOMRect} base */
const seenAt = ({ x, y, width }, base) =>
  `translate(${x - base.x}px, ${y - base.y}px) scale(${width / base.width})`;

/** Slides something that has already moved. @param {HTMLElement} element @param {DOMRect} from @param {DOMRect} to */
export function glide(element, from, to) {
  element.animate({ transform: [seenAt(from, to), "none"] }, { duration: paced(FLIGHT_MS), easing: EASING });
}

/** @typedef {{card: string | null, from: DOMRect, to: DOMRect, lands?: HTMLElement, delay?: number}} Flight `lands` is the card that it becomes, hidden until it arrives. */

/** Sends cards from place to place. @param {HTMLElement} root @param {Flight[]} flights */
export async function fly(root, flights) {
  if (!mayMove()) return;
  const origin = root.getBoundingClientRect();
  const scale = paced(1);
  const flying = flights.map(async ({ card, from, to, lands, delay = 0 }) => {
    if (!from.width || !to.width) return;
    // Drawn at the size that it keeps, so that its face doesn't change on landing.
    const base = lands ? to : from;
    lands?.classList.add("awaited");
    // A card waits unseen in the stock, so a deal's cards need not all be drawn in one frame.
    const unseen = card ? 0 : delay;
    if (unseen) await pause(unseen);
    if (lands && !lands.classList.contains("awaited")) return; // The stage was cleared meanwhile.
    const ghost = floatCard(root, card, base, origin);
    ghost.animate(
      [
        { transform: seenAt(from, base), opacity: 1 },
        { opacity: 1, offset: 0.85 },
        { transform: seenAt(to, base), opacity: lands ? 1 : 0 },
      ],
      { duration: FLIGHT_MS * scale, delay: (delay - unseen) * scale, easing: EASING, fill: "both" },
    );
    await pause(FLIGHT_MS + delay - unseen);
    lands?.classList.remove("awaited");
    // A dealt card turns face up as it lands.
    if (!card && lands?.dataset.face) lands.animate({ scale: ["0.1 1", "1"] }, paced(130));
    ghost.remove();
  });
  await Promise.all(flying);
}
