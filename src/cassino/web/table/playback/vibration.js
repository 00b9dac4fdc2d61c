/** A light touch, on a device that can give one. */

import { settings } from "../../store/settings.js";
import { prefersStillness } from "./motion.js";

/** Milliseconds on and off. */
const PATTERNS = {
  card: [8],
  capture: [16],
  haul: [16, 50, 16],
  prize: [16, 50, 28],
  sweep: [14, 40, 14, 40, 36],
  turn: [12, 90, 12],
  win: [24, 60, 24, 60, 70],
};

export const canVibrate = () => "vibrate" in navigator && matchMedia("(any-pointer: coarse)").matches;

/** @param {keyof typeof PATTERNS} name */
export function vibrate(name) {
  // Browsers refuse it, and complain, until the person has touched the page.
  const allowed = canVibrate() && navigator.userActivation?.hasBeenActive;
  if (allowed && settings().vibration && !prefersStillness()) navigator.vibrate(PATTERNS[name]);
}
