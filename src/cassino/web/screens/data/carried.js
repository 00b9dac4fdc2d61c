/** The other end of a link that carries a browser's data. Nothing is imported unasked. */

import { h } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { go, replacePath } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { carriedText } from "../../store/carrying.js";
import { showOutcome, take } from "./files.js";

/** @param {string} code @param {string} next The page that the person was on. */
export function carriedPanel(code, next) {
  const outcome = h("div", { role: "status" });
  async function bring() {
    const said = await take(await carriedText(code));
    replacePath("/data");
    if (!next.startsWith("/data")) go(next, { replace: true });
    return said;
  }
  const onclick = attempt(() => showOutcome(outcome, bring()));
  return h(
    "section",
    { class: "panel stack" },
    h("p", null, t("data.carried")),
    h("button", { class: "button primary big", onclick }, t("data.bring")),
    outcome,
  );
}
