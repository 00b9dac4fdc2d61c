/** Making, saving and sharing house rules. */

import { field, menu } from "../../kit/controls.js";
import { confirmed, openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { icon, iconButton } from "../../kit/icons.js";
import { attempt, toast } from "../../kit/notices.js";
import { go, linkTo, replacePath } from "../../kit/router.js";
import { shareBox } from "../../kit/share.js";
import { t } from "../../kit/words.js";
import { switchEditor } from "../../parts/rules/editor.js";
import {
  houseRules,
  LONGEST_GAME,
  lastName,
  lastRules,
  ruleBook,
  rulesFromText,
  rulesName,
  rulesToText,
} from "../../parts/rules/rules.js";
import { changeList } from "../../parts/rules/summary.js";
import { lastSetup, rememberTerms } from "../../parts/starting/setup.js";
import { api } from "../../transport/api.js";
import { server } from "../../transport/server.js";

/** @typedef {import("../../parts/rules/rules.js").RuleSet} RuleSet */

const NAME_LENGTH = 40;

/** @param {RuleSet} set */
function pathOf({ rules, target, name }) {
  const parts = [
    `rules=${rulesToText(rules)}`,
    target && `target=${target}`,
    name && `name=${encodeURIComponent(name)}`,
  ];
  return `/house-rules?${parts.filter(Boolean).join("&")}`;
}

/** The rules that a link brings, or else those last chosen. @param {URLSearchParams} query @returns {Promise<RuleSet>} */
async function setIn(query) {
  const text = query.get("rules");
  if (!text) return { name: lastName(), rules: lastRules(), target: lastSetup().target };
  const target = query.has("target") ? Number(query.get("target")) : null;
  if (target !== null && !(Number.isInteger(target) && target >= 1 && target <= LONGEST_GAME))
    throw new Error(t("house.bad_target", { most: LONGEST_GAME }));
  return { name: query.get("name")?.slice(0, NAME_LENGTH) ?? "", rules: await rulesFromText(text), target };
}

/**
 * @typedef {object} Screen
 * @property {import("../../parts/rules/rules.js").RuleBook} book
 * @property {Omit<RuleSet, "name">} edited
 * @property {HTMLInputElement} name
 * @property {HTMLElement} about
 * @property {HTMLElement} saved
 * @property {HTMLElement} switches
 */

/** @param {Screen} screen @returns {RuleSet} */
const current = ({ name, edited: { rules, target } }) => ({ name: name.value.trim(), rules, target });

/** @param {string} title */
const savedBut = (title) => houseRules.get().filter((entry) => entry.name !== title);

/** @param {Screen} screen @param {Screen["edited"]} edited */
function change(screen, edited) {
  screen.edited = edited;
  fill(screen.about, changeList(edited.rules));
  replacePath(pathOf(current(screen)));
}

/** @param {Screen} screen @param {Screen["edited"]} start */
function startFrom(screen, start) {
  change(screen, start);
  const editor = switchEditor(screen.book, start, (edited) => change(screen, edited));
  fill(screen.switches, editor);
}

/** @param {Screen} screen @param {RuleSet} entry */
function savedRow(screen, entry) {
  const remove = async () => {
    if (!(await confirmed(t("house.remove_question", entry), t("app.remove")))) return;
    houseRules.set(savedBut(entry.name));
    drawSaved(screen);
  };
  const link = h("a", { class: "button quiet saved-rules", href: `#${pathOf(entry)}` }, entry.name);
  return h("li", { class: "spread" }, link, iconButton("trash", t("house.remove", entry), remove));
}

/** @param {Screen} screen */
function drawSaved(screen) {
  const rows = houseRules.get().map((entry) => savedRow(screen, entry));
  fill(screen.saved, h("h2", null, t("house.saved")), h("ul", { class: "list" }, rows));
  screen.saved.hidden = rows.length === 0;
}

/** Saving only adds to the list: what Play deals stays as it was. @param {Screen} screen */
async function save(screen) {
  const shown = current(screen);
  const set = { ...shown, name: shown.name || rulesName(shown.rules, "") };
  const old = houseRules.get().find((entry) => entry.name === set.name);
  const replacing = old && pathOf(old) !== pathOf(set);
  if (replacing && !(await confirmed(t("house.replace_question", set), t("house.replace")))) return;
  houseRules.set([...savedBut(set.name), set]);
  change(screen, set);
  drawSaved(screen);
  toast(t("house.saved_as", set));
}

/** @param {RuleSet} set */
function share(set) {
  const link = linkTo(pathOf(set), server.share_url ?? undefined);
  openDialog(t("house.share"), shareBox(link, t("house.share")));
}

/** @param {RuleSet} set */
async function play(set) {
  const { endless } = await api("/api/rules", { body: { ...set.rules, target: set.target } });
  if (endless) throw new Error(endless);
  rememberTerms(set);
  go("/new");
}

/** @param {Screen} screen */
function form(screen) {
  const presets = menu({
    label: t("house.start_from"),
    value: screen.edited.rules.preset,
    options: Object.keys(screen.book.presets).map((value) => ({ value, label: t(`preset.${value}`) })),
    onchange: (preset) => startFrom(screen, { rules: { preset, switches: {} }, target: null }),
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    save(screen);
  };
  const playing = {
    class: "button primary grow",
    type: "button",
    onclick: attempt(() => play(current(screen))),
  };
  const sharing = { class: "button", type: "button", onclick: () => share(current(screen)) };
  const saving = h("button", { class: "button" }, t("house.save"));
  return h(
    "form",
    { class: "panel stack", onsubmit },
    presets,
    screen.about,
    h("div", { class: "with-button" }, field(t("house.name"), screen.name), saving),
    h(
      "div",
      { class: "row" },
      h("button", playing, t("house.play")),
      h("button", sharing, icon("share"), t("share.share")),
    ),
  );
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, query }) {
  const book = await ruleBook();
  const first = await setIn(query);
  /** @type {Screen} */
  const screen = {
    book,
    edited: first,
    name: h("input", { maxlength: NAME_LENGTH, required: true, value: first.name }),
    about: h("div", { class: "small" }),
    saved: h("section", { class: "panel" }),
    switches: h("div"),
  };
  const editor = h("section", { class: "panel" }, h("h2", null, t("house.switches")), screen.switches);
  fill(root, h("h1", null, t("house.title")), screen.saved, form(screen), editor);
  drawSaved(screen);
  startFrom(screen, first);
}
