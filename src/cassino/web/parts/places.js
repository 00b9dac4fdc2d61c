/** The four constant places, among which every other screen is found. */

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { destinations } from "../kit/router.js";
import { tile } from "../kit/tile.js";
import { t } from "../kit/words.js";

const PLACES = [
  { name: "play", path: "/", picture: "cards" },
  { name: "learn", path: "/place/learn", picture: "learn" },
  { name: "real", path: "/place/real", picture: "tally" },
  { name: "you", path: "/place/you", picture: "person" },
];

/** @param {string} place */
export function placeTiles(place) {
  return destinations()
    .filter((it) => it.place === place)
    .map((it) => tile(it.path, it.icon, t(it.label), t(it.about)));
}

/** The place that lists the page now shown, or the page above it. Any other is part of playing. */
function currentPlace() {
  const here = `${location.hash.slice(1).split("?")[0]}/`;
  const within = (/** @type {{path: string}} */ { path }) => here.startsWith(`${path}/`);
  return PLACES.find(within)?.name ?? destinations().find(within)?.place ?? "play";
}

export function placeLinks() {
  const current = currentPlace();
  return PLACES.map(({ name, path, picture }) =>
    h(
      "a",
      { href: `#${path}`, "data-key": name, "aria-current": name === current ? "true" : null },
      icon(picture),
      t(`place.${name}`),
    ),
  );
}
