/** "Your data": where it is kept, and saving it to a file or taking it from one. */

import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt, messageOf } from "../../kit/notices.js";
import { download, filePicker } from "../../kit/share.js";
import { t } from "../../kit/words.js";
import { exportAll, importAll, LARGEST_MB } from "../../store/archive.js";
import { today } from "../../store/days.js";
import { gamesEvents } from "../../store/games.js";
import { settingsEvents } from "../../store/settings.js";
import { StorageFault } from "../../store/tables.js";
import { onDevice } from "../../transport/transport.js";

/** Unlike `file.text()`, this follows a byte order mark. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** @param {import("../../kit/router.js").Page} page */
export function render({ root }) {
  const outcome = h("div", { role: "status" });
  const keeping = h("div", { class: "stack" });

  /** @param {unknown} error */
  function refuse(error) {
    const blocked = error instanceof DOMException && error.name === "SecurityError";
    const text =
      error instanceof StorageFault
        ? t(error.words)
        : blocked
          ? t("device.storage_blocked")
          : messageOf(error);
    fill(outcome, h("p", { class: "note bad" }, text));
  }

  /** @param {File} file */
  async function take(file) {
    if (file.size > LARGEST_MB * 1e6) throw new Error(t("data.too_large", { limit: LARGEST_MB }));
    const { added, keptSheet } = await importAll(await textOf(file));
    fill(
      outcome,
      h(
        "p",
        { class: "note good" },
        t("data.imported", { count: added }),
        keptSheet && [" ", t("data.kept_sheet")],
      ),
    );
    for (const events of [gamesEvents, settingsEvents]) events.dispatchEvent(new Event("change"));
  }

  /** @param {boolean | undefined} promised */
  function showKeeping(promised) {
    const ask = attempt(async () => {
      const granted = await navigator.storage.persist();
      showKeeping(granted);
      if (!granted) fill(keeping, h("p", { role: "status" }, t("data.refused")));
    });
    fill(
      keeping,
      h("p", null, t(promised ? "data.persistent" : "data.not_persistent")),
      promised === false && h("button", { class: "button", onclick: ask }, t("data.ask_to_keep")),
    );
  }

  const save = attempt(() => exportAll().then((text) => download(`cassino-${today()}.json`, text), refuse));
  const picker = filePicker((file) => take(file).catch(refuse));
  fill(
    root,
    h("h1", null, t("data.title")),
    h("p", null, t(onDevice ? "data.where_device" : "data.where_server")),
    h(
      "section",
      { class: "panel stack" },
      h("h2", null, t("data.file")),
      h("p", null, t("data.file_about")),
      h(
        "div",
        { class: "row" },
        h("button", { class: "button primary", onclick: save }, icon("download"), t("data.export")),
        h("button", { class: "button", onclick: () => picker.click() }, t("data.import")),
        picker,
      ),
      outcome,
      h("p", { class: "small muted" }, t("data.private")),
    ),
    h(
      "section",
      { class: "panel stack" },
      h("h2", null, t("data.keeping")),
      keeping,
      h("p", null, t("data.safari")),
    ),
  );
  showKeeping(undefined);
  navigator.storage?.persisted?.().then(showKeeping, () => {});
}
