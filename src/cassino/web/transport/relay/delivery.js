/** How far this device's last letter has got, in a word that the page can show. */

import { unreadable } from "./guest.js";
import { deskOf, isHeld, isOutOfReach, officeEvents } from "./office.js";
import { dueLetters } from "./posts.js";

/** @typedef {import("../request.js").Delivery} Delivery */

/** A letter that takes longer is said to wait. */
const PATIENCE_MS = 4000;
const SHOWN_MS = 10_000;
const TICK_MS = 500;

/** By table, the last thing that was done on this page. @type {Map<string, {version: number, at: number, hasGone: boolean}>} */
const acts = new Map();

/** Whether another guest's letter has lain unread for a while. @param {import("./office.js").Desk} desk */
function isHostAwaited({ post, peers }) {
  const heard = post.visiting?.heard ?? {};
  return [...peers].some(([key, { date, at }]) => date > heard[key] && performance.now() - at > PATIENCE_MS);
}

/**
 * @param {import("./office.js").Desk} desk
 * @param {number} age Of the newest letter that this page has seen written, or failing that of the page.
 * @returns {Delivery}
 */
function stageAt(desk, age) {
  const { id, hosting, visiting } = desk.post;
  const [letters, act] = [dueLetters(desk.post), acts.get(id)];
  const isRecent = act && performance.now() - act.at < SHOWN_MS;
  const isUnwritten = Boolean(act && hosting && hosting.version < act.version);
  const isSent = letters.every(isHeld) && !isUnwritten;
  if (unreadable.has(id)) return "unreadable";
  if (isOutOfReach(desk.post))
    return (visiting ? letters.length > 0 : act && !act.hasGone) ? "kept" : "cut_off";
  if (!isSent && !isUnwritten && age > PATIENCE_MS) return "kept";
  if (!isSent) return act && !act.hasGone ? "sending" : null;
  if (act) act.hasGone = true;
  if (visiting && letters.length > 0) return age > PATIENCE_MS ? "waiting" : "sent";
  if (isHostAwaited(desk)) return "waiting";
  return isRecent ? (hosting ? "sent" : "received") : null;
}

/** The person has done something that the others must hear of. @param {string} id @param {number} version The table's, after it. */
export function noteAct(id, version) {
  acts.set(id, { version, at: performance.now(), hasGone: false });
  officeEvents.dispatchEvent(new Event("change"));
}

/** @param {string} id @param {(stage: Delivery) => void} onstage @param {AbortSignal} signal */
export function followDelivery(id, onstage, signal) {
  /** @type {Delivery} */
  let shown = null;
  let [newest, since] = [-1, 0];

  function look() {
    const desk = deskOf(id);
    if (!desk) return;
    const date = Math.max(0, ...Object.values(desk.post.written).map(({ created_at }) => created_at));
    if (date !== newest) [newest, since] = [date, performance.now()];
    const stage = stageAt(desk, performance.now() - since);
    if (stage !== shown) onstage(stage);
    shown = stage;
  }

  if (signal.aborted) return;
  const timer = setInterval(look, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  officeEvents.addEventListener("change", look, { signal });
  look();
}
