/** Choosing the players, the rules and the length of a game. */

import { lastSetup, nameInput, rememberSetup, startGame } from "../game/setup.js";
import { choice, field, menu, toggle } from "../lib/controls.js";
import { fill, h, refill } from "../lib/dom.js";
import { attempt } from "../lib/notices.js";
import { server } from "../lib/server.js";
import { changeSettings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { rulesPicker } from "../rules/picker.js";
import { lastRules, rememberRules, ruleBook } from "../rules/rules.js";

/** @typedef {import("../game/setup.js").Setup} Setup */
/** @typedef {(changes: Partial<Setup>) => void} Change */

const MODES = /** @type {const} */ (["computer", "friends", "local"]);
const LONGEST_GAME = 999;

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
      { class: "with-button", role: "group", "aria-label": label },
      field(label, name),
      seat > 0 && computer,
    );
  });
}

/** @param {Setup} setup @param {Change} change */
function playerFields(setup, change) {
  const { mode, players } = setup;
  const name = nameInput();
  name.addEventListener("input", () => changeSettings({ name: name.value.trim() }));
  const computers =
    mode === "computer" || (mode === "local" && setup.computers.slice(0, players).includes(true));
  return [
    choice({
      label: t("new.mode"),
      value: mode,
      options: MODES.map((value) => ({ value, label: t(`mode_short.${value}`) })),
      onchange: (value) => change({ mode: value }),
    }),
    h(
      "div",
      { class: "pair" },
      choice({
        label: t("new.players"),
        value: players,
        options: [2, 3, 4].map((value) => ({ value, label: String(value) })),
        onchange: (value) => change({ players: value }),
      }),
      computers &&
        menu({
          label: t("new.level"),
          value: setup.level,
          options: server.levels.map((value) => ({ value, label: t(`level.${value}`) })),
          onchange: (level) => change({ level }),
        }),
    ),
    players === 4 &&
      toggle({
        label: t("new.partnerships"),
        checked: setup.partnerships,
        onchange: (partnerships) => change({ partnerships }),
      }),
    mode === "friends" && field(t("new.your_name"), name),
    mode === "local" && localSeats(setup, change),
    mode !== "computer" &&
      toggle({ label: t("new.hints"), checked: setup.hints, onchange: (hints) => change({ hints }) }),
  ];
}

/** @param {Setup} setup @param {Change} change @param {number} usualTarget */
function lengthFields(setup, change, usualTarget) {
  const byHands = setup.hands !== null;
  const value = setup.hands ?? setup.target ?? usualTarget;
  const amount = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: LONGEST_GAME,
    required: true,
    value,
  });
  amount.addEventListener("input", () => {
    if (!amount.checkValidity()) return;
    const number = amount.valueAsNumber;
    Object.assign(setup, byHands ? { hands: number } : { target: number === usualTarget ? null : number });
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

/** @param {import("../lib/types.js").Page} page */
export async function render({ root, query }) {
  const book = await ruleBook();
  const setup = lastSetup();
  setup.mode = MODES.find((mode) => mode === query.get("mode")) ?? setup.mode;
  const players = h("div", { class: "panel stack" });
  const length = h("div", { class: "length" });
  const submit = h("button", { class: "button primary big" });
  let { preset } = lastRules();

  /** @type {Change} */
  function change(changes) {
    Object.assign(setup, changes);
    refill(players, playerFields(setup, change));
    refill(length, lengthFields(setup, change, book.presets[preset].target));
    submit.textContent = t(setup.mode === "friends" ? "new.open_table" : "new.deal");
  }

  const picker = await rulesPicker({
    value: lastRules(),
    onchange(rules) {
      rememberRules(rules);
      if (rules.preset === preset) return;
      preset = rules.preset;
      change({ target: null });
    },
  });
  const start = attempt(() => {
    rememberSetup(setup);
    return startGame(setup);
  });
  const form = h(
    "form",
    { class: "stack" },
    players,
    h("div", { class: "panel stack" }, picker, length),
    submit,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start(event);
  });
  change({});
  fill(root, h("h1", null, t("new.title")), form);
}
