/** What this server keeps and for how long, by its own settings. */

import { fill, h, section } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { server } from "../../transport/server.js";
import { onDevice } from "../../transport/transport.js";

/** @param {string} title @param {string[]} sentences */
function panel(title, ...sentences) {
  return section(
    title,
    sentences.map((sentence) => h("p", null, sentence)),
  );
}

/** @param {import("../../kit/router.js").Page} page */
export function render({ root }) {
  const { idle_days, waiting_days } = server.limits;
  if (!idle_days) throw new Error(t("app.no_such_page"));
  fill(
    root,
    h("h1", null, t("privacy.title")),
    h("p", null, t("privacy.no_tracking")),
    panel(
      t("privacy.kept.title"),
      t(onDevice ? "privacy.kept.shared_games" : "privacy.kept.games"),
      t("privacy.kept.presence"),
      t("privacy.kept.clubs"),
      t("privacy.kept.addresses"),
    ),
    panel(
      t("privacy.long.title"),
      t("privacy.long.games", { count: idle_days }),
      t("privacy.long.waiting", { count: Math.min(waiting_days, idle_days) }),
      t("privacy.long.clubs", { count: idle_days }),
      t("privacy.long.backups"),
    ),
    panel(t("privacy.who.title"), t("privacy.who.sees"), t("privacy.who.erasing")),
    h("a", { class: "button", href: "#/data" }, t("data.title")),
  );
}
