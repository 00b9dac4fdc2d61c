/** Where each well-known rule set is at home, and which of those places the browser suggests. */

import { language } from "../../kit/words.js";

/**
 * @typedef {object} Country
 * @property {string[]} regions
 * @property {string} speaks
 * @property {string[]} presets The usual one first.
 */

/** @type {Country[]} */
const COUNTRIES = [
  { regions: ["DO"], speaks: "es", presets: ["dominican"] },
  { regions: ["FI"], speaks: "fi", presets: ["finnish", "finnish_pot", "misere"] },
  { regions: ["SE"], speaks: "sv", presets: ["swedish", "byggkasino"] },
  { regions: ["DK"], speaks: "da", presets: ["danish"] },
  { regions: ["US", "GB"], speaks: "en", presets: ["classic", "royal", "draw", "spade"] },
];

/** @param {import("#api").RuleBook} book @param {import("../../types.js").RulesChoice} rules @param {string} name @param {string} value */
export function withAnswer(book, { preset, switches }, name, value) {
  const { [name]: _, ...others } = switches;
  return {
    preset,
    switches: book.presets[preset].switches[name] === value ? others : { ...others, [name]: value },
  };
}

/** The country that the browser's first language points to: Spanish anywhere, and any language in Denmark. */
export function homeCountry() {
  const [speech, ...rest] = navigator.language.split("-");
  const spoken = COUNTRIES.find(({ speaks }) => speaks === speech);
  const there = COUNTRIES.find(({ regions, speaks }) => speaks !== "en" && rest.includes(regions[0]));
  return there ?? spoken;
}

/** Every country, the browser's first. */
export function countries() {
  const home = homeCountry();
  return [...COUNTRIES].sort((a, b) => Number(b === home) - Number(a === home));
}

/** @param {Country} country */
export function countryName({ regions }) {
  const names = new Intl.DisplayNames(language(), { type: "region" });
  return new Intl.ListFormat(language()).format(regions.map((region) => names.of(region) ?? region));
}
