import { choice } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { characterLine, characterName, portrait } from "../../table/seats/characters.js";
import { server } from "../../transport/server.js";

/**
 * The levels side by side, each as whoever of its kin would take the seat.
 * @param {object} spec
 * @param {string} spec.label
 * @param {string} spec.value
 * @param {string[]} spec.earlier Who sits before this seat.
 * @param {boolean} spec.explained With a line on how the chosen one plays.
 * @param {(level: string) => unknown} spec.onchange
 */
export function levelPicker({ label, value, earlier, explained, onchange }) {
  const options = server.levels.map((level) => {
    const kin = earlier.filter((other) => other === level).length;
    const about = h("small", null, t(`level.${level}`));
    return { value: level, label: [portrait(level, kin), characterName(level, kin), " ", about] };
  });
  return h(
    "div",
    { class: `level-picker${explained ? "" : " brief"}` },
    choice({ label, value, options, onchange }),
    explained && h("p", { class: "small muted" }, characterLine(value)),
  );
}
