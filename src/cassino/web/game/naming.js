import { t } from "../lib/words.js";

/**
 * What to call each seat. Computers are named in the page's language, and numbered if there are several.
 * @param {string[]} names
 * @param {(string | null)[]} levels
 * @param {number | null} you The seat to call "You", which none is on a shared device.
 */
export function displayNames(names, levels, you) {
  const computers = [...levels.keys()].filter((seat) => levels[seat]);
  return names.map((name, seat) => {
    if (!levels[seat]) return seat === you ? t("table.you") : name;
    return computers.length > 1
      ? t("game.numbered_computer", { number: computers.indexOf(seat) + 1 })
      : t("new.computer");
  });
}

/** @param {import("../lib/types.js").Summary} table */
export function seatNames({ seats, seat }) {
  const shared = seats.filter(({ local }) => local).length > 1;
  return displayNames(
    seats.map(({ name }) => name),
    seats.map(({ level }) => level),
    shared ? null : seat,
  );
}
