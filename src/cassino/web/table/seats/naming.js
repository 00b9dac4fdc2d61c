import { t } from "../../kit/words.js";
import { characterName, isCharacter, kinAt } from "./characters.js";

/**
 * What to call each seat. Computers are named in the page's language, and no two alike.
 * @param {string[]} names
 * @param {(string | null)[]} levels
 * @param {number | null} you The seat to call "You", which none is on a shared device.
 */
export function displayNames(names, levels, you) {
  const yourName = t("table.you");
  return names.map((name, seat) => {
    const level = levels[seat];
    if (level) {
      const kin = kinAt(levels, seat);
      const numbered = !isCharacter(level) && levels.filter((other) => other === level).length > 1;
      return numbered ? `${characterName(level)} ${kin + 1}` : characterName(level, kin);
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
