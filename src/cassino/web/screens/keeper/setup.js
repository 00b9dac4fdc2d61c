/** Who is playing, under which rules, and how far. */

import { choice, field, menu, toggle } from "../../kit/controls.js";
import { h, refill } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { rulesBar } from "../../parts/learn/rules-bar.js";
import { ruleBook } from "../../parts/rules/rules.js";
import { numberBox, sendingForm } from "./entry.js";

/** @typedef {import("../../store/sheets.js").Sheet} Sheet */
/** @typedef {import("../../types.js").RulesChoice} RulesChoice */
/**
 * @typedef {object} Form
 * @property {import("../../parts/rules/rules.js").RuleBook} book
 * @property {RulesChoice} rules
 * @property {number} players
 * @property {boolean} partners
 * @property {string[]} names Kept for seats that are no longer in use.
 * @property {number} dealer
 * @property {boolean} fixedHands
 * @property {ReturnType<typeof numberBox>} length
 * @property {Record<"seats" | "dealers" | "length", HTMLElement>} parts
 */

const NAME_LENGTH = 24;
const PARTNERSHIP_PLAYERS = 4;

/** @param {number} seat */
const standIn = (seat) => t("keeper.player", { number: seat + 1 });

/** @param {Form} form */
const seated = ({ names, players }) => Array.from({ length: players }, (_, seat) => names[seat] ?? "");

/** @param {Form} form */
const usualLength = ({ book, rules, fixedHands, players }) =>
  fixedHands ? players : book.presets[rules.preset].target;

/** @param {Form} form */
function drawDealers(form) {
  const options = seated(form).map((name, seat) => ({
    value: String(seat),
    label: name.trim() || standIn(seat),
  }));
  const onchange = (/** @type {string} */ seat) => Object.assign(form, { dealer: Number(seat) });
  refill(
    form.parts.dealers,
    menu({ label: t("keeper.first_dealer"), value: String(form.dealer), options, onchange }),
  );
}

/** @param {Form} form */
function drawSeats(form) {
  const boxes = seated(form).map((value, seat) => {
    const box = h("input", { value, maxlength: NAME_LENGTH, autocomplete: "off" });
    box.addEventListener("input", () => {
      form.names[seat] = box.value;
      drawDealers(form);
    });
    return field(standIn(seat), box);
  });
  const onchange = (/** @type {boolean} */ partners) => Object.assign(form, { partners });
  refill(
    form.parts.seats,
    h("p", { class: "muted small" }, t("keeper.seating")),
    h("div", { class: "keeper-names" }, boxes),
    form.players === PARTNERSHIP_PLAYERS &&
      toggle({ label: t("keeper.partners"), checked: form.partners, onchange }),
  );
  drawDealers(form);
}

/** @param {Form} form */
function drawLength({ parts, fixedHands, length }) {
  refill(parts.length, field(t(fixedHands ? "new.hands" : "new.points"), length.box));
}

/** @param {Form} form */
function playersChoice(form) {
  return choice({
    label: t("keeper.players"),
    value: form.players,
    options: form.book.player_counts.map((value) => ({ value, label: String(value) })),
    onchange: (players) => drawSeats(Object.assign(form, { players, dealer: form.dealer % players })),
  });
}

/** @param {Form} form */
function lengthChoice(form) {
  return choice({
    label: t("new.length"),
    value: form.fixedHands,
    options: [
      { value: false, label: t("new.to_target") },
      { value: true, label: t("new.for_hands") },
    ],
    onchange: (fixedHands) => {
      drawLength(Object.assign(form, { fixedHands }));
      form.length.box.value = String(usualLength(form));
    },
  });
}

/** A target that was typed stays, and the usual one follows the rules. @param {Form} form @param {RulesChoice} rules */
function changeRules(form, { preset, switches }) {
  const wasUsual = form.length.read() === usualLength(form);
  form.rules = { preset, switches };
  if (wasUsual) form.length.box.value = String(usualLength(form));
}

/** @param {Form} form @returns {Sheet} */
function sheetOf(form) {
  const { rules, players, partners, dealer, fixedHands, length } = form;
  return {
    ...rules,
    players,
    partnerships: players === PARTNERSHIP_PLAYERS && partners,
    names: seated(form).map((name) => name.trim()),
    first_dealer: dealer,
    target: fixedHands ? null : length.read(),
    hands: fixedHands ? length.read() : null,
    entries: [],
  };
}

/**
 * @param {Sheet | null} previous The last game, whose players are offered again.
 * @param {RulesChoice} rules
 * @param {string} label
 * @param {(sheet: Sheet) => Promise<unknown>} start
 */
export async function setupForm(previous, rules, label, start) {
  const book = await ruleBook();
  const { preset, switches } = previous ?? rules;
  const value = previous?.hands ?? previous?.target ?? book.presets[preset].target;
  /** @type {Form} */
  const form = {
    book,
    rules: { preset, switches },
    players: previous?.players ?? 2,
    partners: previous?.players !== PARTNERSHIP_PLAYERS || previous.partnerships,
    names: [...(previous?.names ?? [])],
    dealer: previous?.first_dealer ?? 0,
    fixedHands: Boolean(previous?.hands),
    length: numberBox({ maxlength: 3, required: true, value }),
    parts: { seats: h("div", { class: "stack" }), dealers: h("div"), length: h("div") },
  };
  changeRules(form, rules);
  const bar = await rulesBar(form.rules, (chosen) => changeRules(form, chosen));
  drawSeats(form);
  drawLength(form);
  const intro = !previous && h("p", null, t("keeper.intro"));
  const howFar = h("div", { class: "keeper-length" }, lengthChoice(form), form.parts.length);
  const content = [intro, playersChoice(form), form.parts.seats, form.parts.dealers, howFar, bar];
  return sendingForm(content, label, () => start(sheetOf(form)));
}
