import { t } from "../../kit/words.js";
import { characterName } from "./characters.js";

/**
 * What to call each seat. Computers are named in the page's language, and numbered if several are alike.
 * @param {string[]} names
 * @param {(string | null)[]} levels
 * @param {number | null} you The seat to call "You", which none is on a shared device.
 */
export function displayNames(names, levels, you) {
  const yourName = t("table.you");
  return names.map((name, seat) => {
    const level = levels[seat];
    if (level) {
      const alike = [...levels.keys()].filter((other) => levels[other] === level);
      return alike.length > 1 ? `${characterName(level)} ${alike.indexOf(seat) + 1}` : characterName(level);
    }
    if (seat === you) return yourName;
    const mistakable = you !== null && name.toLowerCase() === yourName.toLowerCase();
    return mistakable ? t("game.namesake", { name, number: seat + 1 }) : name;
  });
}

/** @param {import("../../types.js").Summary} table */
export function seatNames({ seats, seat }) {
  const shared = seats.filter(({ local }) => local).length > 1;
  return displayNames(
    seats.map(({ name }) => name),
    seats.map(({ level }) => level),
    shared ? null : seat,
  );
}
