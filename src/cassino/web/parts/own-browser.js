/** Leads someone who has opened the game inside another app to their own browser, with all that they have here. */

import { openDialog } from "../kit/dialog.js";
import { fill, h, loadStyles, set } from "../kit/dom.js";
import { attempt } from "../kit/notices.js";
import { linkTo, replacePath } from "../kit/router.js";
import { shareBox } from "../kit/share.js";
import { t } from "../kit/words.js";
import { carriedCode } from "../store/carrying.js";
import { games, isShared, isUnfinished } from "../store/games.js";
import { onDevice } from "../transport/transport.js";

/** The app's own "Open in browser" takes the address, so that holds the games for as long as the dialog is open. */
async function lead() {
  const here = location.hash.slice(1) || "/";
  const code = games().length > 0 ? await carriedCode() : "";
  const path = code ? `/data?${new URLSearchParams({ next: here, carry: code })}` : here;
  const withFriends = onDevice && games().some((game) => isShared(game) && isUnfinished(game));
  replacePath(path);
  const dialog = openDialog(
    t("in_app.open"),
    h("p", null, t("in_app.how")),
    shareBox(linkTo(path), t("in_app.link")),
    code && h("p", { class: "small muted" }, t("in_app.carries")),
    code === null &&
      h("p", { class: "note" }, t("in_app.too_much"), " ", h("a", { href: "#/data" }, t("data.title"))),
    withFriends && h("p", { class: "note" }, t("in_app.friends")),
  );
  dialog.addEventListener("close", () => location.hash === `#${path}` && replacePath(here));
}

/** Puts a line above every page but a table. */
export async function offerOwnBrowser() {
  await loadStyles("parts/own-browser.css");
  const line = h("aside", { class: "own-browser" });
  const onclick = attempt(lead);
  const draw = () =>
    fill(
      set(line, { "aria-label": t("in_app.open") }),
      h("span", null, t("in_app.warning")),
      h("button", { class: "button", onclick }, t("in_app.open")),
    );
  new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["lang"] });
  document.querySelector("main")?.before(draw());
}
