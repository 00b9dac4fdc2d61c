/** Taking over a seat from another device. It waits for a tap, since a chat app may open a link to preview it. */

import { fill, h } from "../../kit/dom.js";
import { attempt, toast } from "../../kit/notices.js";
import { go, secretIn } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { askForSeat, prepareToAsk } from "../../parts/starting/asking.js";
import { findGame, tokensAt } from "../../store/games.js";
import { api } from "../../transport/api.js";
import { followLink } from "../../transport/transport.js";

/** @param {import("../../kit/router.js").Page} page */
export async function render(page) {
  const { root, params } = page;
  const [id, code] = [secretIn(params.id), secretIn(params.code)];
  prepareToAsk();
  await followLink(id, page);
  const claim = attempt(async () => {
    const game = await askForSeat(id, code, (token) =>
      api(`/api/tables/${id}/claim`, { body: { code, token, beside: tokensAt(id).slice(0, 50) } }),
    );
    if (game?.tokens) toast(t("claim.several", { count: game.tokens.filter(Boolean).length }));
    go(`/table/${id}`, { replace: true });
  });
  fill(
    root,
    h("h1", null, t("claim.title")),
    h("p", null, t("claim.about")),
    findGame(id)?.gone === false && h("p", { class: "note" }, t("claim.beside")),
    h("button", { class: "button primary big", onclick: claim }, t("game.play_here")),
  );
}
