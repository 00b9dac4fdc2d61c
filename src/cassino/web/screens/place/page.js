/** One of the constant places: what it is for, and its screens. */

import { fill, h } from "../../kit/dom.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { placeTiles } from "../../parts/places.js";
import { openSettings } from "../../parts/shell.js";
import { fan } from "../../table/cards/fan.js";

/** @type {Map<string, (string | null)[]>} */
const PICTURES = new Map([
  ["learn", ["3C", "4H", "7S"]],
  ["real", [null, null, "TD"]],
  ["you", ["JC", "QD", "KS"]],
]);

/** @param {import("../../kit/router.js").Page} page */
export function render({ root, params: { place } }) {
  const cards = PICTURES.get(place);
  if (!cards) throw new Error(t("app.no_such_page"));
  const words = h("div", null, h("h1", null, t(`place.${place}`)), h("p", null, t(`place_about.${place}`)));
  const settings =
    place === "you" && tile(openSettings, "settings", t("settings.title"), t("settings.about"));
  fill(
    root,
    h("div", { class: "place-head felt" }, words, fan(cards)),
    h("div", { class: "tiles" }, placeTiles(place), settings),
  );
}
