/** Saying a set phrase. */

import { toggle } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { changeSettings, settings } from "../../store/settings.js";

/** @type {import("#api").Saying["phrase"][]} */
const PHRASES = ["hello", "good_luck", "well_played", "oops", "one_moment", "thanks", "good_game"];

/** @param {import("./session.js").Session} session */
export function openPhrases(session) {
  const buttons = PHRASES.map((phrase) => {
    const say = attempt(async () => {
      await session.act("/say", { phrase });
      dialog.close();
    });
    return h("button", { class: "button", onclick: say }, t(`phrase.${phrase}`));
  });
  const dialog = openDialog(
    t("talk.say"),
    session.state.can_speak
      ? h("div", { class: "row" }, buttons)
      : h("p", { class: "note" }, t("talk.not_now")),
    toggle({
      label: t("talk.hear"),
      checked: settings().phrases,
      onchange: (phrases) => changeSettings({ phrases }),
    }),
  );
}
