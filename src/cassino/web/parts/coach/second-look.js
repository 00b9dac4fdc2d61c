/** "Are you sure?" before a blunder. */

import { toggle } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { changeSettings, settings } from "../../store/settings.js";

export function secondLookToggle() {
  return toggle({
    label: t("coach.sure.setting"),
    checked: settings().secondLook,
    onchange: (secondLook) => changeSettings({ secondLook }),
  });
}

/** @param {import("#api").SecondLook} look @returns {Promise<boolean>} Whether to play the move all the same. */
export function insists({ habit }) {
  const dialog = openDialog(
    t("app.are_you_sure"),
    h("p", null, t("coach.sure.warning")),
    habit && h("p", null, t(`ideas.${habit}.tip`)),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button primary", onclick: () => dialog.close() }, t("coach.sure.think")),
      h("button", { class: "button", onclick: () => dialog.close("play") }, t("coach.sure.play")),
    ),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "play")),
  );
}
