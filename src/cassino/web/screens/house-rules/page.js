/** Making, saving and sharing house rules. */

import { field, menu } from "../../kit/controls.js";
import { confirmed, openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { icon, iconButton } from "../../kit/icons.js";
import { toast } from "../../kit/notices.js";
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

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, query }) {
  const book = await ruleBook();
  const first = await setIn(query);
  let { rules, target } = first;
  const name = h("input", { maxlength: NAME_LENGTH, required: true, value: first.name });
  const [saved, switches] = [h("div"), h("div")];
  const about = h("div", { class: "small" });
  const current = () => ({ name: name.value.trim(), rules, target });

  /** @param {Omit<RuleSet, "name">} edited */
  function change(edited) {
    ({ rules, target } = edited);
    fill(about, changeList(rules));
    replacePath(pathOf(current()));
  }

  /** @param {Omit<RuleSet, "name">} start */
  function startFrom(start) {
    change(start);
    fill(switches, switchEditor(book, start, change));
  }

  /** @param {string} title */
  const without = (title) => houseRules.get().filter((entry) => entry.name !== title);

  function drawSaved() {
    const rows = houseRules.get().map((entry) => {
      const remove = async () => {
        if (!(await confirmed(t("house.remove_question", entry), t("app.remove")))) return;
        houseRules.set(without(entry.name));
        drawSaved();
      };
      const link = h("a", { class: "button quiet saved-rules", href: `#${pathOf(entry)}` }, entry.name);
      return h("li", { class: "spread" }, link, iconButton("trash", t("house.remove", entry), remove));
    });
    fill(
      saved,
      h("section", { class: "panel" }, h("h2", null, t("house.saved")), h("ul", { class: "list" }, rows)),
    );
    saved.hidden = rows.length === 0;
  }

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    const set = { ...current(), name: name.value.trim() || rulesName(rules, "") };
    const old = houseRules.get().find((entry) => entry.name === set.name);
    const replacing = old && pathOf(old) !== pathOf(set);
    if (replacing && !(await confirmed(t("house.replace_question", set), t("house.replace")))) return;
    houseRules.set([...without(set.name), set]);
    rememberTerms(set);
    change(set);
    drawSaved();
    toast(t("house.saved_as", set));
  }

  function share() {
    const link = linkTo(pathOf(current()), server.share_url ?? undefined);
    openDialog(t("house.share"), shareBox(link, t("house.share")));
  }

  function play() {
    rememberTerms(current());
    go("/new");
  }

  const presets = menu({
    label: t("house.start_from"),
    value: rules.preset,
    options: Object.keys(book.presets).map((value) => ({ value, label: t(`preset.${value}`) })),
    onchange: (preset) => startFrom({ rules: { preset, switches: {} }, target: null }),
  });
  fill(
    root,
    h("h1", null, t("house.title")),
    saved,
    h(
      "form",
      { class: "panel stack", onsubmit: save },
      presets,
      about,
      h(
        "div",
        { class: "with-button" },
        field(t("house.name"), name),
        h("button", { class: "button" }, t("house.save")),
      ),
      h(
        "div",
        { class: "row" },
        h("button", { class: "button primary grow", type: "button", onclick: play }, t("house.play")),
        h("button", { class: "button", type: "button", onclick: share }, icon("share"), t("share.share")),
      ),
    ),
    h("section", { class: "panel" }, h("h2", null, t("house.switches")), switches),
  );
  drawSaved();
  startFrom(first);
}
