/** Exporting and importing: as a file or, where a browser saves none, as text. */

import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt, messageOf, toast } from "../../kit/notices.js";
import { download, filePicker } from "../../kit/share.js";
import { isInsideApp } from "../../kit/surroundings.js";
import { t } from "../../kit/words.js";
import { ruleBook } from "../../parts/rules/rules.js";
import { exportAll, LARGEST_MB, readArchive } from "../../store/archive.js";
import { inWords } from "../../store/collection.js";
import { today } from "../../store/days.js";
import { importAll } from "../../store/importing.js";
import { settingsEvents } from "../../store/settings.js";

/** @typedef {import("../../kit/dom.js").Child} Child */

/** Unlike `file.text()`, this follows a byte order mark. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_MB * 1e6) throw new Error(t("data.too_large", { limit: LARGEST_MB }));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** Imports, and says what came of it. @param {string} text */
export async function take(text) {
  const [archive, book] = [readArchive(text), await ruleBook()];
  /** @param {import("../../types.js").RulesChoice} rules */
  const isKnown = ({ preset, switches }) =>
    Object.hasOwn(book.presets, preset) &&
    Object.entries(switches).every(([name, value]) => book.switches[name]?.includes?.(value));
  const { added, keptSheet, unknownRules } = await importAll(archive, isKnown);
  settingsEvents.dispatchEvent(new Event("change"));
  return h(
    "p",
    { class: "note good" },
    t("data.imported", { count: added }),
    keptSheet && [" ", t("data.kept_sheet")],
    unknownRules.length > 0 && [" ", t("data.unknown_rules", { names: unknownRules })],
  );
}

/** @param {string} text */
function textBox(text) {
  const box = h("textarea", { readonly: true, rows: 3, "aria-label": t("data.as_text") }, text);
  async function copy() {
    box.select();
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    toast(t(copied || document.execCommand("copy") ? "data.copied" : "share.copy_by_hand"));
  }
  return [box, h("button", { class: "button", onclick: copy }, t("share.copy"))];
}

/** @returns {Promise<Child>} */
async function save() {
  if (isInsideApp()) return [h("p", null, t("data.copy_about")), ...(await exportAll()).map(textBox)];
  const files = await exportAll();
  if (files.length === 1) return void download(`cassino-${today()}.json`, files[0]);
  const buttons = files.map((text, index) => {
    const name = `cassino-${today()}-${index + 1}.json`;
    return h("button", { class: "button", onclick: () => download(name, text) }, icon("download"), name);
  });
  return [h("p", null, t("data.several_files", { count: files.length })), buttons];
}

/** @param {(text: string) => Promise<unknown>} onpaste */
function pasteBox(onpaste) {
  const box = h("textarea", { rows: 3, "aria-label": t("data.as_text"), spellcheck: "false" });
  return h(
    "details",
    null,
    h("summary", null, t("data.paste")),
    h(
      "div",
      { class: "stack" },
      box,
      h("button", { class: "button", onclick: attempt(() => onpaste(box.value)) }, t("data.import_text")),
    ),
  );
}

/** Shows what some work gives, or why it failed. @param {HTMLElement} outcome @param {Promise<Child>} work */
export async function showOutcome(outcome, work) {
  fill(outcome, await work.catch((error) => h("p", { class: "note bad" }, messageOf(inWords(error)))));
}

export function filePanel() {
  const outcome = h("div", { class: "stack", role: "status" });
  const picker = filePicker((file) => showOutcome(outcome, textOf(file).then(take)));
  const onclick = attempt(() => showOutcome(outcome, save()));
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("data.file")),
    h("p", null, t("data.file_about")),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button primary", onclick }, icon("download"), t("data.export")),
      h("button", { class: "button", onclick: () => picker.click() }, t("data.import")),
      picker,
    ),
    pasteBox((text) => showOutcome(outcome, take(text))),
    outcome,
    h("p", { class: "small muted" }, t("data.private")),
  );
}
