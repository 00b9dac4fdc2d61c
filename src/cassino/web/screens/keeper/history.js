/** The games that the scorekeeper has seen to their end. */

import { confirmed, openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt } from "../../kit/notices.js";
import { language, t } from "../../kit/words.js";
import { sendButtons } from "../../parts/club/send-sheet.js";
import { finishedSheets } from "../../store/sheets.js";
import { api } from "../../transport/api.js";
import { handPanel, totalsBoard } from "./scores.js";

/** @typedef {import("../../store/sheets.js").FinishedSheet} FinishedSheet */

/** @param {FinishedSheet} kept */
const dateOf = ({ ended }) =>
  new Date(ended).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

/**
 * A finished sheet joins the history, and one that a correction has reopened leaves it.
 * @param {string} id
 * @param {import("../../store/sheets.js").Sheet} sheet
 * @param {import("#api").SheetStanding} standing
 */
export function noteInHistory(id, sheet, { is_over, sides, totals }) {
  const ended = Date.now();
  if (is_over) finishedSheets.update(id, (kept) => ({ ended, ...kept, sheet, sides, totals }));
  else if (finishedSheets.get(id)) finishedSheets.remove(id);
}

/** @param {string} id @param {FinishedSheet} kept */
async function open(id, kept) {
  const standing = await api("/api/learn/score", { body: kept.sheet });
  const remove = attempt(async () => {
    if (!(await confirmed(t("keeper.remove_game"), t("keeper.remove")))) return;
    await finishedSheets.remove(id);
    dialog.close();
  });
  const hands = standing.hands.map((/** @type {unknown} */ _, /** @type {number} */ at) =>
    handPanel(standing, at),
  );
  const removing = h("button", { class: "button quiet", onclick: remove }, icon("trash"), t("keeper.remove"));
  const dialog = openDialog(
    dateOf(kept),
    h("div", { class: "stack" }, totalsBoard(standing), sendButtons(id), hands, removing),
  );
}

/** @param {[string, FinishedSheet]} entry */
function row([id, kept]) {
  const scores = kept.sides.map((side, at) => `${side}\u00a0${kept.totals[at]}`).join(" · ");
  const attributes = { class: "button quiet keeper-past", onclick: attempt(() => open(id, kept)) };
  return h(
    "li",
    null,
    h("button", attributes, h("span", null, scores), h("small", { class: "muted" }, dateOf(kept))),
  );
}

/** The latest first. @param {string | undefined} shown The sheet that is on the screen, which is left out. */
export function historyPanel(shown) {
  const past = finishedSheets.entries().filter(([id]) => id !== shown);
  const rows = past.sort(([, one], [, other]) => other.ended - one.ended).map(row);
  const title = h("h2", null, t("keeper.history"));
  return rows.length > 0 && h("section", { class: "panel" }, title, h("ul", { class: "list" }, rows));
}
