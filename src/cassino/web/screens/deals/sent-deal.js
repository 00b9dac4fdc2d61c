/** "Play my deal": a friend's cards, from a link. Nothing of the hand is shown until it has been played. */

import { fill, h } from "../../kit/dom.js";
import { attempt } from "../../kit/notices.js";
import { go, secretIn } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { rulesName } from "../../parts/rules/rules.js";
import { changeList, seatingText } from "../../parts/rules/summary.js";
import { openDeal } from "../../parts/starting/set-deal.js";
import { allGames, isUnfinished } from "../../store/games.js";
import { characterName } from "../../table/seats/characters.js";
import { api } from "../../transport/api.js";
import { server } from "../../transport/server.js";

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params, query, signal }) {
  const code = secretIn(params.code);
  const { record } = await api("/api/replay/unpack", { body: { code }, signal });
  const { rules, names, partnerships } = await api("/api/replay", { body: { record }, signal });
  const seat = Number.parseInt(query.get("seat") ?? "0", 10) || 0;
  const level = server.levels.find((each) => query.get("level")?.startsWith(each)) ?? "strong";
  const choice = { preset: rules.preset, switches: rules.changes };
  const play = attempt(async () => {
    const begun = (await allGames()).find(
      (game) => game.deal?.code === code && game.seat === seat && isUnfinished(game),
    );
    go(`/table/${begun?.id ?? (await openDeal({ code, seat, level }))}`, { replace: true });
  });
  fill(
    root,
    h("h1", null, t("deal.title")),
    h("p", null, t("deal.about", { name: characterName(level) })),
    h(
      "section",
      { class: "panel stack" },
      h("h2", null, `${rulesName(choice, "")} · ${seatingText(names.length, partnerships)}`),
      changeList(choice),
    ),
    h("button", { class: "button primary big", onclick: play }, t("deal.play")),
  );
}
