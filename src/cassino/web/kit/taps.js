/** A button that appears under a finger ignores that tap: the rest of a double tap, or of a held key. */

const DOUBLE_TAP_MS = 450;
/** How far the second tap of a pair may land from the first, in pixels. */
const SLOP = 32;

/** @typedef {{control: Element | null, x: number, y: number, time: number}} Tap */

/** A tick box and its label are one control. @param {EventTarget | null} target */
function controlAt(target) {
  if (!(target instanceof Element)) return null;
  return target.closest("label") ?? target.closest("a, button, summary, dialog");
}

/** One that was drawn again under the same `data-key` is still the same. @param {Element} now @param {Element | null} before */
function isSame(now, before) {
  const key = now.getAttribute("data-key");
  return now === before || (key !== null && key === before?.getAttribute("data-key"));
}

/** @param {Element} control @param {Tap} tap */
function liesUnder(control, { x, y }) {
  const box = control.getBoundingClientRect();
  // A dialog's backdrop lies over the whole page.
  return control.matches("dialog") || (box.left <= x && x <= box.right && box.top <= y && y <= box.bottom);
}

/**
 * Choosing a card does no harm, so `.piece` is never held back. A button with `data-once` ignores
 * a second tap even though it was there for the first.
 * @param {Tap} tap
 * @param {Tap} first
 */
function isStray({ control, x, y, time }, first) {
  if (!control || control.matches(".piece")) return false;
  if (time - first.time > DOUBLE_TAP_MS || Math.hypot(x - first.x, y - first.y) > SLOP) return false;
  return isSame(control, first.control) ? control.hasAttribute("data-once") : liesUnder(control, first);
}

export function guardTaps() {
  /** @type {Tap | undefined} */
  let last;
  /** @type {EventTarget | null} */
  let keyed = null;
  let finger = false;
  const first = { capture: true };

  addEventListener("pointerdown", ({ pointerType }) => (finger = pointerType !== "mouse"), first);
  addEventListener(
    "click",
    (event) => {
      const { target, detail, clientX: x, clientY: y, timeStamp: time } = event;
      if (detail === 0) return;
      const tap = { control: controlAt(target), x, y, time };
      // A mouse counts its own clicks. Not every touch screen does.
      if (last && (finger || detail > 1) && isStray(tap, last)) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else last = tap;
    },
    first,
  );
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Enter") return;
      if (!event.repeat) keyed = event.target;
      else if (event.target !== keyed || controlAt(keyed)?.hasAttribute("data-once")) event.preventDefault();
    },
    first,
  );
}
