import { choice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { server } from "../lib/server.js";
import { t } from "../lib/words.js";
import { characterLine, characterName, portrait } from "./characters.js";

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
