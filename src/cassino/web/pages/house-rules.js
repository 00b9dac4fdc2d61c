/** Making, saving and sharing house rules. */

import { field, menu } from "../lib/controls.js";
import { confirmed, openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { toast } from "../lib/notices.js";
import { go, linkTo, replacePath } from "../lib/router.js";
import { server } from "../lib/server.js";
import { shareBox } from "../lib/share.js";
import { t } from "../lib/words.js";
import { switchEditor } from "../rules/editor.js";
import {
  houseRules,
  lastRules,
  rememberRules,
  ruleBook,
  rulesFromText,
  rulesName,
  rulesToText,
} from "../rules/rules.js";
import { changeList } from "../rules/summary.js";

/** @typedef {import("../lib/types.js").RulesChoice} RulesChoice */

const NAME_LENGTH = 40;

/** @param {RulesChoice} rules @param {string} name */
function pathOf(rules, name) {
  return `/house-rules?rules=${rulesToText(rules)}${name && `&name=${encodeURIComponent(name)}`}`;
}

/** @param {import("../lib/types.js").Page} page */
export async function render({ root, query }) {
  const book = await ruleBook();
  const shared = query.get("rules");
  let rules = shared ? await rulesFromText(shared) : lastRules();
  const name = h("input", {
    maxlength: NAME_LENGTH,
    required: true,
    value: query.get("name")?.slice(0, NAME_LENGTH),
  });
  const [saved, switches] = [h("div"), h("div")];
  const about = h("div", { class: "small" });

  /** @param {RulesChoice} choice */
  function change(choice) {
    rules = choice;
    fill(about, changeList(rules));
    replacePath(pathOf(rules, name.value.trim()));
  }

  /** @param {RulesChoice} choice */
  function startFrom(choice) {
    change(choice);
    fill(switches, switchEditor(book, rules, change));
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
      const link = h(
        "a",
        { class: "button quiet saved-rules", href: `#${pathOf(entry.rules, entry.name)}` },
        entry.name,
      );
      return h("li", { class: "spread" }, link, iconButton("trash", t("house.remove", entry), remove));
    });
    fill(
      saved,
      h("section", { class: "panel" }, h("h2", null, t("house.saved")), h("ul", { class: "list" }, rows)),
    );
    saved.hidden = rows.length === 0;
  }

  /** @param {Event} event */
  function save(event) {
    event.preventDefault();
    const title = name.value.trim() || rulesName(rules);
    houseRules.set([...without(title), { name: title, rules }]);
    rememberRules(rules);
    change(rules);
    drawSaved();
    toast(t("house.saved_as", { name: title }));
  }

  function share() {
    const link = linkTo(pathOf(rules, name.value.trim()), server.share_url ?? undefined);
    openDialog(t("house.share"), shareBox(link, t("house.share")));
  }

  function play() {
    rememberRules(rules);
    go("/new");
  }

  const presets = menu({
    label: t("house.start_from"),
    value: rules.preset,
    options: Object.keys(book.presets).map((value) => ({ value, label: t(`preset.${value}`) })),
    onchange: (preset) => startFrom({ preset, switches: {} }),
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
  startFrom(rules);
}
