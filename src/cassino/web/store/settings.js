/** A person's preferences on this device. */

import { stored } from "./storage.js";

const DEFAULTS = {
  language: "",
  name: "",
  theme: "auto",
  felt: "green",
  back: "fish",
  pace: "normal",
  fourColours: false,
  sound: true,
  suggestions: true,
  counts: true,
  phrases: true,
  notify: false,
  secondLook: false,
  vibration: true,
  largePrint: false,
  leftHanded: false,
  /** Whether "Which Cassino do you play?" has been answered. */
  rulesChosen: false,
};
const saved = stored("settings", 1, {});

/** Sends `change` whenever a setting does. */
export const settingsEvents = new EventTarget();

/** @returns {typeof DEFAULTS} */
export function settings() {
  const usable = Object.entries(saved.get()).filter(
    ([name, value]) => typeof value === typeof Object(DEFAULTS)[name],
  );
  return { ...DEFAULTS, ...Object.fromEntries(usable) };
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  saved.update((old) => ({ ...old, ...changes }));
  settingsEvents.dispatchEvent(new Event("change"));
}

/** Keeps the page's theme, felt and pack in step with the settings and the system. */
export function followAppearance() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const { theme, felt, back, fourColours, largePrint, leftHanded } = settings();
    const page = document.documentElement;
    page.dataset.theme = theme === "auto" ? (dark.matches ? "dark" : "light") : theme;
    Object.assign(page.dataset, { felt, back });
    page.toggleAttribute("data-four-colours", fourColours);
    page.toggleAttribute("data-large-print", largePrint);
    page.toggleAttribute("data-left-handed", leftHanded);
  };
  dark.addEventListener("change", apply);
  settingsEvents.addEventListener("change", apply);
  apply();
}
