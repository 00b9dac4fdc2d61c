/** Dragging a hand card onto the table. */

import { all } from "../../kit/dom.js";

/** A finger that moves less than this is tapping. */
const SLOP = 12;
/** A click this soon after a drag is part of it. */
const CLICK_MS = 60;

/**
 * @param {HTMLElement} root
 * @param {import("./chooser.js").Chooser} chooser
 */
export function enableDragging(root, chooser) {
  /** @param {PointerEvent} event @param {string} selector */
  const under = ({ clientX, clientY }, selector) =>
    /** @type {HTMLElement | undefined} */ (
      document.elementsFromPoint(clientX, clientY).find((element) => element.matches(selector))
    ) ?? null;

  root.addEventListener("pointerdown", (start) => {
    const piece = start.target instanceof Element && start.target.closest(".hand .piece");
    if (!(piece instanceof HTMLElement) || !chooser.active || !start.isPrimary || start.button !== 0) return;
    const gesture = new AbortController();
    const listening = { signal: gesture.signal };
    let dragging = false;

    /** @param {HTMLElement | null} target */
    const aimAt = (target) => {
      for (const other of all(root, ".spread-cards .piece"))
        other.classList.toggle("previewed", other === target);
    };
    /** @param {PointerEvent} event */
    const move = (event) => {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      dragging ||= Math.hypot(x, y) > SLOP;
      if (!dragging || !event.isPrimary) return;
      piece.classList.add("dragged");
      piece.style.transform = `translate(${x}px, ${y}px)`;
      aimAt(under(event, ".spread-cards .piece"));
    };
    /** @param {PointerEvent} event */
    const end = async (event) => {
      gesture.abort();
      if (!dragging) return;
      aimAt(null);
      const dropped = event.type === "pointerup" && under(event, ".table-spread");
      const swallow = (/** @type {Event} */ click) => click.stopPropagation();
      root.addEventListener("click", swallow, { capture: true, once: true });
      setTimeout(() => root.removeEventListener("click", swallow, { capture: true }), CLICK_MS);
      // A drag that ends in the hand was a shaky tap.
      if (event.type === "pointerup" && under(event, ".hand")) chooser.tap(piece);
      if (dropped) await chooser.drop(piece.dataset.card ?? "", under(event, ".spread-cards .piece"));
      piece.classList.remove("dragged");
      piece.style.transform = "";
    };
    addEventListener("pointermove", move, listening);
    addEventListener("pointerup", end, listening);
    addEventListener("pointercancel", end, listening);
  });
}
