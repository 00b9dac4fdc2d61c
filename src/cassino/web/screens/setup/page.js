/** Choosing the players, the rules and the length of a game. */

import { choice, field, numberInput, toggle } from "../../kit/controls.js";
import { fill, h, refill } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { suggestedLevel } from "../../parts/rating.js";
import { rulesPicker } from "../../parts/rules/picker.js";
import { LONGEST_GAME, lastName, lastRules, ruleBook } from "../../parts/rules/rules.js";
import { paceText } from "../../parts/rules/summary.js";
import {
  lastSetup,
  levelAt,
  nameInput,
  rememberSetup,
  rememberTerms,
  startGame,
} from "../../parts/starting/setup.js";
import { changeSettings } from "../../store/settings.js";
import { server } from "../../transport/server.js";
import { levelPicker } from "./character-picker.js";

/** @typedef {import("../../parts/starting/setup.js").Setup} Setup */
/** @typedef {(changes: Partial<Setup>) => void} Change */

const MODES = /** @type {const} */ (["computer", "friends", "local"]);

/** @param {Setup} setup @param {number} seat @param {string} label */
function seatLevel(setup, seat, label) {
  return levelPicker({
    label,
    value: levelAt(setup, seat),
    onchange(level) {
      // The only opponent sets the level of any that are added later.
      setup.levels =
        setup.players > 2
          ? [0, 1, 2, 3].map((other) => (other === seat ? level : levelAt(setup, other)))
          : [];
      if (seat === 1) setup.level = level;
    },
  });
}

/** @param {Setup} setup */
function computerSeats(setup) {
  const { players, partnerships } = setup;
  const partner = players === 4 && partnerships ? "partner" : "opposite";
  const places = [["only"], ["left", "right"], ["left", partner, "right"]][players - 2];
  return places.map((place, index) => seatLevel(setup, index + 1, t(`seat_place.${place}`)));
}

/** A name, or a computer, for each seat of a shared device. @param {Setup} setup @param {Change} change */
function localSeats(setup, change) {
  return Array.from({ length: setup.players }, (_, seat) => {
    const name = nameInput(setup.names[seat]);
    name.disabled = setup.computers[seat];
    name.addEventListener("input", () => (setup.names[seat] = name.value.trim()));
    const partner = setup.players === 4 && setup.partnerships && seat >= 2;
    const label = t(partner ? "new.seat_partner" : "new.seat", { number: seat + 1, partner: seat - 1 });
    const computer = toggle({
      label: t("new.computer"),
      checked: setup.computers[seat],
      onchange: (on) =>
        change({ computers: setup.computers.map((old, index) => (index === seat ? on : old)) }),
    });
    computer.querySelector("input")?.setAttribute("data-key", `computer-${seat}`);
    return h(
      "div",
      { class: "stack", role: "group", "aria-label": label },
      h("div", { class: "with-button" }, field(label, name), seat > 0 && computer),
      setup.computers[seat] && seatLevel(setup, seat, t("new.seat_level", { number: seat + 1 })),
    );
  });
}

const LIMITS = { clock: [0, 20, 60, 180], days: [0, 1, 3, 7] };

/** Live or slow, and how long the table waits for a move. @param {Setup} setup @param {Change} change */
function paceFields(setup, change) {
  const limit = setup.slow ? "days" : "clock";
  return [
    choice({
      label: t("table_pace.title"),
      value: setup.slow,
      options: [false, true].map((value) => ({
        value,
        label: t(value ? "table_pace.slow" : "table_pace.live"),
      })),
      onchange: (slow) => change({ slow }),
    }),
    choice({
      label: t(`table_pace.${limit}`),
      value: setup[limit],
      options: LIMITS[limit].map((value) => ({ value, label: value || t("table_pace.no_limit") })),
      onchange: (value) => change({ [limit]: value }),
    }),
    h("p", { class: "small muted" }, paceText({ ...setup, pace: setup.slow ? "slow" : "live" })),
  ];
}

/** @param {Setup} setup */
const needsServer = ({ mode }) => mode === "friends" && !server.friends;

/** @param {Change} change */
function serverNote(change) {
  const url = server.friends_url;
  const here = { class: "button", type: "button", onclick: () => change({ mode: "local" }) };
  return [
    h(
      "p",
      { class: "note" },
      url ? t("device.friends_elsewhere", { host: new URL(url).host }) : t("device.friends"),
    ),
    url && h("a", { class: "button primary", href: `${url}#/new?mode=friends` }, t("device.friends_go")),
    h("button", here, t("device.friends_here")),
  ];
}

/** @param {Setup} setup @param {Change} change @param {HTMLElement} suggestion */
function playerFields(setup, change, suggestion) {
  const { mode, players } = setup;
  const name = nameInput();
  name.addEventListener("input", () => changeSettings({ name: name.value.trim() }));
  const modes = choice({
    label: t("new.mode"),
    value: mode,
    options: MODES.map((value) => ({ value, label: t(`mode_short.${value}`) })),
    onchange: (value) => change({ mode: value }),
  });
  if (needsServer(setup)) return [modes, ...serverNote(change)];
  return [
    modes,
    choice({
      label: t("new.players"),
      value: players,
      options: [2, 3, 4].map((value) => ({ value, label: String(value) })),
      onchange: (value) => change({ players: value }),
    }),
    players === 4 &&
      toggle({
        label: t("new.partnerships"),
        checked: setup.partnerships,
        onchange: (partnerships) => change({ partnerships }),
      }),
    mode === "computer" && computerSeats(setup),
    mode === "computer" && players === 2 && suggestion,
    ...(mode === "friends" ? [field(t("new.your_name"), name), ...paceFields(setup, change)] : []),
    mode === "local" && localSeats(setup, change),
    mode !== "computer" &&
      toggle({ label: t("new.hints"), checked: setup.hints, onchange: (hints) => change({ hints }) }),
  ];
}

/** @param {Setup} setup @param {Change} change @param {number} usualTarget @param {() => void} keep Stores the length. */
function lengthFields(setup, change, usualTarget, keep) {
  const byHands = setup.hands !== null;
  const amount = numberInput(setup.hands ?? setup.target ?? usualTarget, LONGEST_GAME, (number) => {
    Object.assign(setup, byHands ? { hands: number } : { target: number === usualTarget ? null : number });
    keep();
  });
  const kind = choice({
    label: t("new.length"),
    value: byHands,
    options: [
      { value: false, label: t("new.to_target") },
      { value: true, label: t("new.for_hands") },
    ],
    onchange: (hands) => change({ hands: hands ? setup.players : null }),
  });
  return [kind, field(t(byHands ? "new.hands" : "new.points"), amount)];
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, query, signal }) {
  const book = await ruleBook();
  const setup = lastSetup();
  setup.mode = MODES.find((mode) => mode === query.get("mode")) ?? setup.mode;
  const suggestion = suggestedLevel(signal);
  const players = h("div", { class: "panel stack" });
  const length = h("div", { class: "length" });
  const terms = h("div", { class: "panel stack" });
  const submit = h("button", { class: "button primary big" });
  let chosen = { name: lastName(), rules: lastRules() };
  const keep = () => rememberTerms({ ...chosen, target: setup.target }, setup.hands);

  /** @type {Change} */
  function change(changes) {
    Object.assign(setup, changes);
    refill(players, playerFields(setup, change, suggestion));
    refill(length, lengthFields(setup, change, book.presets[chosen.rules.preset].target, keep));
    keep();
    terms.hidden = submit.hidden = needsServer(setup);
    submit.textContent = t(setup.mode === "friends" ? "new.open_table" : "new.deal");
  }

  const picker = await rulesPicker({
    value: lastRules(),
    target: () => (setup.hands === null ? setup.target : undefined),
    onchange(rules, { name, target = null }) {
      chosen = { name, rules };
      change({ target });
    },
  });
  const start = attempt(() => {
    rememberSetup(setup);
    return startGame(setup);
  });
  const form = h("form", { class: "new-game" }, players, fill(terms, picker, length), submit);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start(event);
  });
  change({});
  fill(root, h("h1", null, t("new.title")), form);
}
