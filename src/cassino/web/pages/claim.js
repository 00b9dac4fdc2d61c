/** Taking over one's seat on another device. It waits for a tap, since a chat app may open a link to preview it. */

import { randomHex } from "../game/pledges.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { rememberGame } from "../lib/games.js";
import { attempt } from "../lib/notices.js";
import { go, secretIn } from "../lib/router.js";
import { t } from "../lib/words.js";

/** @param {import("../lib/types.js").Page} page */
export function render({ root, params: { id, code } }) {
  const key = randomHex();
  const claim = attempt(async () => {
    const { seat, token } = await api(`/api/tables/${encodeURIComponent(id)}/claim`, {
      body: { code: secretIn(code), key },
    });
    rememberGame({ id, seat, token, gone: false });
    go(`/table/${id}`, { replace: true });
  });
  fill(
    root,
    h("h1", null, t("claim.title")),
    h("p", null, t("claim.about")),
    h("button", { class: "button primary big", onclick: claim }, t("game.play_here")),
  );
}
