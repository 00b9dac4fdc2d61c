/** After a set deal: the person's result beside the expert's, and the sender's, with the same cards. */

import { fill, h } from "../../kit/dom.js";
import { go, linkTo } from "../../kit/router.js";
import { shareBox } from "../../kit/share.js";
import { tile } from "../../kit/tile.js";
import { language, t } from "../../kit/words.js";
import { dailies, noteDay, streak } from "../../store/days.js";
import { findGame } from "../../store/games.js";
import { marginOf } from "../../store/results.js";
import { characterName, portrait } from "../../table/seats/characters.js";
import { api } from "../../transport/api.js";
import { server } from "../../transport/server.js";

/** Such as "+3", with a true minus sign. @param {number} margin */
export const points = (margin) =>
  `${margin > 0 ? "+" : margin < 0 ? "−" : ""}${Math.abs(Number(margin.toFixed(1)))}`;

/** @param {string} date */
export const dateText = (date) =>
  new Date(date).toLocaleDateString(language(), { dateStyle: "long", timeZone: "UTC" });

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params: { id }, signal }) {
  const game = findGame(id);
  if (!game?.deal) throw new Error(t("game.not_yours"));
  if (!game.hands) return go(`/table/${id}`, { replace: true });
  const { date, code: sent } = game.deal;
  const name = characterName("expert");
  const heading = h("h1", null, date ? `${t("daily.title")} · ${dateText(date)}` : t("deal.title"));
  fill(
    root,
    heading,
    h("p", { role: "status" }, t("deal.thinking", { name })),
    h("progress", { "aria-label": name }),
  );
  const { expert, sender, code } = await api("/api/deals/yardstick", { body: game.deal, signal });
  const yours = marginOf(game);
  const counted = date && dailies()[date]?.id === id;
  if (counted) noteDay(date, { expert });
  const gap = Number((yours - expert).toFixed(1));
  const standing = gap > 0 ? "ahead" : gap < 0 ? "behind" : "level";
  const verdict = t(`deal.verdict.${standing}`, {
    name,
    count: Math.abs(gap),
  });
  /** @param {import("../../kit/dom.js").Child} who @param {number} margin */
  const figure = (who, margin) => h("div", null, h("dt", null, who), h("dd", null, points(margin)));
  // The gap alone tells nothing of the cards, as either margin would.
  const line = date && t("daily.share_line", { date, gap: points(gap), name, count: streak() });
  const seat = `seat=${game.seat}`;
  fill(
    root,
    heading,
    h(
      "section",
      { class: "panel stack" },
      h(
        "dl",
        { class: "figures" },
        figure(t("table.you"), yours),
        sender !== null && figure(t("deal.sender"), sender),
        figure([portrait("expert"), name], expert),
      ),
      h("p", { class: "deal-verdict" }, verdict),
      h("p", { class: "small muted" }, t("deal.margins")),
      date && !counted && h("p", { class: "note" }, t("daily.uncounted")),
    ),
    counted && [
      h("h2", null, t("daily.share")),
      shareBox(`${line} ${linkTo("/daily", server.share_url ?? undefined)}`, t("daily.share"), "text"),
    ],
    h(
      "div",
      { class: "tiles" },
      tile(`/replay/link?${seat}&code=${code}`, "first", t("deal.watch", { name })),
      sent && tile(`/replay/link?${seat}&code=${sent}`, "person", t("deal.watch_sender")),
      tile(`/review/${id}/1`, "chart", t("deal.review")),
      date ? tile("/daily", "calendar", t("daily.calendar")) : tile("/", "home", t("nav.home")),
    ),
  );
}
