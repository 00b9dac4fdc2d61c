/** Choosing the players, the rules and the length of a game. */

import { choice, field, numberInput, toggle } from "../../kit/controls.js";
import { fill, h, refill } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { suggestedLevel } from "../../parts/rating.js";
import { rulesPicker } from "../../parts/rules/picker.js";
import { houseRules, LONGEST_GAME, lastName, lastRules, ruleBook } from "../../parts/rules/rules.js";
import { paceText } from "../../parts/rules/summary.js";
import { lastSetup, rememberSetup, rememberTerms, startGame } from "../../parts/starting/setup.js";
import { server } from "../../transport/server.js";
import { computerSeats, friendSeats, localSeats } from "./seats.js";

/** @typedef {import("../../parts/starting/setup.js").Setup} Setup */
/** @typedef {import("../../parts/rules/rules.js").RuleSet} RuleSet */
/** @typedef {import("./seats.js").Change} Change */
/**
 * @typedef {object} Form
 * @property {import("#api").RuleBook} book
 * @property {Setup} setup
 * @property {RuleSet} chosen
 * @property {boolean} typed The target is the person's own, and so outlasts a change of rules.
 * @property {Change} change
 */

const MODES = /** @type {const} */ (["computer", "friends", "local"]);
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

/** @param {Form} form @param {HTMLElement} suggestion */
function playerFields({ book, setup, change }, suggestion) {
  const { mode, players } = setup;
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
      options: book.player_counts.map((value) => ({ value, label: String(value) })),
      onchange: (value) => change({ players: value }),
    }),
    players === 4 &&
      toggle({
        label: t("new.partnerships"),
        checked: setup.partnerships,
        onchange: (partnerships) => change({ partnerships }),
      }),
    ...{ computer: computerSeats, friends: friendSeats, local: localSeats }[mode](setup, change),
    mode === "computer" && players === 2 && suggestion,
    ...(mode === "friends" && !server.relayed ? paceFields(setup, change) : []),
    mode !== "computer" &&
      toggle({ label: t("new.hints"), checked: setup.hints, onchange: (hints) => change({ hints }) }),
  ];
}

/** @param {Form} form */
const keepTerms = ({ chosen, setup }) => rememberTerms({ ...chosen, target: setup.target }, setup.hands);

/** @param {Form} form */
function lengthFields(form) {
  const { book, setup, chosen, change } = form;
  const byHands = setup.hands !== null;
  const usual = chosen.target ?? book.presets[chosen.rules.preset].target;
  const target = setup.target ?? usual;
  const amount = numberInput(setup.hands ?? target, LONGEST_GAME, (number) => {
    Object.assign(setup, byHands ? { hands: number } : { target: number });
    form.typed ||= !byHands;
    keepTerms(form);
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
  const restore = () => {
    form.typed = false;
    change({ target: chosen.target ?? null });
  };
  return [
    kind,
    field(t(byHands ? "new.hands" : "new.points"), amount),
    !byHands &&
      target !== usual &&
      h(
        "button",
        { class: "button quiet usual", type: "button", onclick: restore },
        t("new.usual_target", { count: usual }),
      ),
  ];
}

/** @param {Form} form */
function picker(form) {
  const { setup, change } = form;
  return rulesPicker({
    value: form.chosen.rules,
    target: () => (setup.hands === null ? setup.target : undefined),
    onchange(_, set, edited) {
      const { target = setup.target } = set;
      if (edited && target !== setup.target) form.typed = target !== null;
      form.chosen = edited ? { ...set, target: form.chosen.target } : set;
      change({ target: edited ? target : form.typed ? setup.target : (set.target ?? null) });
    },
  });
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, query, signal }) {
  const setup = lastSetup();
  setup.mode = MODES.find((mode) => mode === query.get("mode")) ?? setup.mode;
  const suggestion = suggestedLevel(signal);
  const [players, terms, length] = ["panel stack", "panel stack", "length"].map((name) =>
    h("div", { class: name }),
  );
  const submit = h("button", { class: "button primary big" });
  const name = lastName();
  const chosen = {
    name,
    rules: lastRules(),
    target: houseRules.get().find((set) => set.name === name)?.target,
  };
  /** @type {Form} */
  const form = {
    book: await ruleBook(),
    setup,
    chosen,
    typed: setup.target !== (chosen.target ?? null),
    change(changes) {
      Object.assign(setup, changes);
      refill(players, playerFields(form, suggestion));
      refill(length, lengthFields(form));
      keepTerms(form);
      terms.hidden = submit.hidden = needsServer(setup);
      submit.textContent = t(setup.mode === "friends" ? "new.open_table" : "new.deal");
    },
  };
  const start = attempt(() => {
    rememberSetup(setup);
    return startGame(setup);
  });
  const element = h("form", { class: "new-game" }, players, fill(terms, await picker(form), length), submit);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    start(event);
  });
  form.change({});
  fill(root, h("h1", null, t("new.title")), element);
}
