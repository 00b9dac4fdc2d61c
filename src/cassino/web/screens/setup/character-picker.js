import { choice } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { characterLine, characterName, portrait } from "../../table/seats/characters.js";
import { server } from "../../transport/server.js";

/**
 * The levels side by side, and how the chosen one plays.
 * @param {{label: string, value: string, onchange: (level: string) => unknown}} spec
 */
export function levelPicker({ label, value, onchange }) {
  const line = h("p", { class: "small muted" }, characterLine(value));
  const options = server.levels.map((level) => ({
    value: level,
    label: [portrait(level), characterName(level), " ", h("small", null, t(`level.${level}`))],
  }));
  const levels = choice({
    label,
    value,
    options,
    onchange(level) {
      line.textContent = characterLine(level);
      onchange(level);
    },
  });
  return h("div", { class: "level-picker" }, levels, line);
}
