import { t } from "../lib/words.js";

/**
 * What to call each seat. Computers are named in today's language, and numbered where several share a level.
 * @param {string[]} names
 * @param {(string | null)[]} levels
 * @param {number | null} you The seat to call "You", which none is on a shared device.
 */
export function displayNames(names, levels, you) {
  return names.map((name, seat) => {
    const level = levels[seat];
    if (!level) return seat === you ? t("table.you") : name;
    const alike = [...levels.keys()].filter((other) => levels[other] === level);
    return t(`level.${level}`) + (alike.length > 1 ? ` ${alike.indexOf(seat) + 1}` : "");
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
