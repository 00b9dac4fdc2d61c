/** A tournament on a screen in the room. It needs no membership, and shows no card. */

import { fill, h } from "../../kit/dom.js";
import { secretIn } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { api } from "../../transport/api.js";
import { keepAsking } from "./polling.js";
import { heading, pairingList, placesTable, runClocks, withoutClock } from "./tournament-board.js";

const ROWS_A_COLUMN = 16;

/** Many players stand in several columns, since nobody is there to scroll. @param {import("#api").TournamentJson} tournament */
function columns(tournament) {
  const { pairings, places } = tournament;
  /** @template T @param {readonly T[]} rows */
  const split = (rows) =>
    Array.from({ length: Math.ceil(rows.length / ROWS_A_COLUMN) }, (_, index) =>
      rows.slice(index * ROWS_A_COLUMN, (index + 1) * ROWS_A_COLUMN),
    );
  const parts = [
    ...split(pairings).map((some) => pairingList({ ...tournament, pairings: some })),
    ...split(places).map((some) => placesTable({ ...tournament, places: some })),
  ];
  const size = places.length <= ROWS_A_COLUMN / 2 ? "few" : parts.length > 3 ? "many" : null;
  return h("div", { class: "board-columns", "data-size": size }, parts);
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params, signal }) {
  const [title, body] = [h("h1"), h("div", { class: "stack" })];
  const trouble = h("p", { class: "note bad", role: "alert", hidden: true });
  let drawn = "";
  async function ask() {
    const path = /** @type {const} */ (`/api/clubs/${encodeURIComponent(params.club)}/tournament`);
    const screen = await api(path, { token: secretIn(params.token), signal });
    const [shown, { tournament }] = [JSON.stringify(screen, withoutClock), screen];
    if (shown === drawn) return;
    drawn = shown;
    fill(title, tournament?.title ?? screen.title);
    fill(
      body,
      tournament ? [heading(tournament), columns(tournament)] : h("p", null, t("club.no_tournament")),
    );
  }
  await ask();
  fill(root, h("div", { class: "room-screen stack", tabindex: 0 }, title, trouble, body));
  keepAsking(ask, trouble, signal);
  runClocks(root, signal);
}
