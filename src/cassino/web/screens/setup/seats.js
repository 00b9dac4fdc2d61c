/** The fields for who sits where. */

import { field, toggle } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { levelAt, nameInput, seatsOf } from "../../parts/starting/setup.js";
import { changeSettings } from "../../store/settings.js";
import { levelPicker } from "./character-picker.js";

/** @typedef {import("../../parts/starting/setup.js").Setup} Setup */
/** @typedef {(changes: Partial<Setup>) => void} Change */

/** @param {Setup} setup */
const everySeat = ({ players }) => [...Array(players).keys()];

/** @param {Setup} setup */
const hasPartners = ({ players, partnerships }) => players === 4 && partnerships;

/** @param {Setup} setup @param {number} seat */
function seatLabel(setup, seat) {
  return t(hasPartners(setup) && seat >= 2 ? "new.seat_partner" : "new.seat", {
    number: seat + 1,
    partner: seat - 1,
  });
}

/** @param {Setup} setup @param {Change} change @param {number} seat @param {string} label */
function seatLevel(setup, change, seat, label) {
  return levelPicker({
    label,
    value: levelAt(setup, seat),
    earlier: seatsOf(setup).slice(0, seat),
    explained: setup.players === 2,
    onchange(level) {
      const levels = everySeat(setup).map((other) => (other === seat ? level : levelAt(setup, other)));
      // The first opponent sets the level of any that are added later.
      change({ levels: setup.players > 2 ? levels : [], level: seat === 1 ? level : setup.level });
    },
  });
}

/** @param {Setup} setup @param {number} seat */
function placeOf(setup, seat) {
  const { players } = setup;
  if (players === 2) return t("seat_place.only");
  if (seat === 1 || seat === players - 1) return t(seat === 1 ? "seat_place.left" : "seat_place.right");
  if (seat * 2 === players) return t(hasPartners(setup) ? "seat_place.partner" : "seat_place.opposite");
  return t(seat * 2 < players ? "seat_place.far_left" : "seat_place.far_right");
}

/** @param {Setup} setup @param {Change} change */
export function computerSeats(setup, change) {
  return everySeat(setup)
    .slice(1)
    .map((seat) => seatLevel(setup, change, seat, placeOf(setup, seat)));
}

/** @param {Setup} setup @param {number} seat @param {boolean} wanted Whether someone at this device sits there. */
function seatName(setup, seat, wanted) {
  const input = nameInput(wanted ? (setup.names[seat] ?? "") : "");
  input.disabled = !wanted;
  input.addEventListener("input", () => (setup.names[seat] = input.value.trim()));
  return input;
}

/** @param {Setup} setup @param {Change} change @param {number} seat @param {"computers" | "here"} flags @param {{label: string, checked: boolean, disabled?: boolean}} spec */
function seatSwitch(setup, change, seat, flags, { label, checked, disabled = false }) {
  const withThis = (/** @type {boolean} */ on) =>
    everySeat(setup).map((other) => (other === seat ? on : Boolean(setup[flags][other])));
  const element = toggle({ label, checked, onchange: (on) => change({ [flags]: withThis(on) }) });
  element.querySelector("input")?.setAttribute("data-key", `${flags}-${seat}`);
  element.querySelector("input")?.toggleAttribute("disabled", disabled);
  return element;
}

/** A name, or a computer, for each seat of a shared device. @param {Setup} setup @param {Change} change */
export function localSeats(setup, change) {
  return everySeat(setup).map((seat) => {
    const [label, checked] = [seatLabel(setup, seat), Boolean(setup.computers[seat])];
    const computer =
      seat > 0 && seatSwitch(setup, change, seat, "computers", { label: t("new.computer"), checked });
    return h(
      "div",
      { class: "stack", role: "group", "aria-label": label },
      h("div", { class: "with-button" }, field(label, seatName(setup, seat, !checked)), computer),
      checked && seatLevel(setup, change, seat, t("new.seat_level", { number: seat + 1 })),
    );
  });
}

/** The host's name and, with more than two, which of the others share the host's device. @param {Setup} setup @param {Change} change */
export function friendSeats(setup, change) {
  const own = nameInput();
  own.addEventListener("input", () => changeSettings({ name: own.value.trim() }));
  const seats = seatsOf(setup);
  const invited = seats.filter((kind) => kind === "human").length - 1;
  const others = everySeat(setup)
    .slice(1)
    .map((seat) => {
      const [label, checked] = [seatLabel(setup, seat), seats[seat] === "local"];
      const name = seatName(setup, seat, checked);
      if (!checked) name.placeholder = t("new.by_link");
      const spec = { label: t("new.here"), checked, disabled: !checked && invited === 1 };
      return h(
        "div",
        { class: "with-button", role: "group", "aria-label": label },
        field(label, name),
        seatSwitch(setup, change, seat, "here", spec),
      );
    });
  return [field(t("new.your_name"), own), ...(setup.players > 2 ? others : [])];
}
