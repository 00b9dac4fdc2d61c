/** How far this device's last letter has got, in a word that the page can show. */

import { unreadable } from "./guest.js";
import { deskOf, isHeld, isOutOfReach, officeEvents } from "./office.js";
import { dueLetters } from "./posts.js";

/** @typedef {import("../request.js").Delivery} Delivery */

/** A letter that takes longer is said to wait. */
const PATIENCE_MS = 4000;
const TICK_MS = 500;

/** Whether another guest's letter has lain unread for a while. @param {import("./office.js").Desk} desk */
function isHostAwaited({ post, peers }) {
  const heard = post.visiting?.heard ?? {};
  return [...peers].some(([key, { date, at }]) => date > heard[key] && performance.now() - at > PATIENCE_MS);
}

/**
 * @param {import("./office.js").Desk} desk
 * @param {number} age Of the newest letter that this page has seen written, or failing that of the page.
 * @param {boolean} hasWritten
 * @returns {Delivery}
 */
function stageAt(desk, age, hasWritten) {
  const { post } = desk;
  const letters = dueLetters(post);
  if (unreadable.has(post.id)) return "unreadable";
  if (isOutOfReach(post)) return letters.length > 0 && (hasWritten || post.visiting) ? "kept" : "cut_off";
  if (!letters.every(isHeld)) return age > PATIENCE_MS ? "kept" : hasWritten ? "sending" : null;
  if (post.visiting && letters.length > 0) return age > PATIENCE_MS ? "waiting" : "sent";
  if (isHostAwaited(desk)) return "waiting";
  return hasWritten && age < 2 * PATIENCE_MS ? (post.hosting ? "sent" : "received") : null;
}

/** @param {string} id @param {(stage: Delivery) => void} onstage @param {AbortSignal} signal */
export function followDelivery(id, onstage, signal) {
  /** @type {Delivery} */
  let shown = null;
  /** @type {number | undefined} */
  let newest;
  let [since, hasWritten] = [performance.now(), false];

  function look() {
    const desk = deskOf(id);
    if (!desk) return;
    const date = Math.max(0, ...Object.values(desk.post.written).map(({ created_at }) => created_at));
    if (date > (newest ?? date)) [since, hasWritten] = [performance.now(), true];
    newest = date;
    const stage = stageAt(desk, performance.now() - since, hasWritten);
    if (stage !== shown) onstage(stage);
    shown = stage;
  }

  if (signal.aborted) return;
  const timer = setInterval(look, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  officeEvents.addEventListener("change", look, { signal });
  look();
}
