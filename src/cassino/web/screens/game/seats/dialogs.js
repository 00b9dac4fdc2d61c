/** The dialogs that bring another person, or another device, to a game. */

import { closeDialogs, confirmed, openDialog } from "../../../kit/dialog.js";
import { h } from "../../../kit/dom.js";
import { attempt, toast } from "../../../kit/notices.js";
import { t } from "../../../kit/words.js";
import { linkPanel, pathTo } from "../../../parts/links.js";
import { shortName } from "../../../table/seats/names.js";

/** @typedef {import("../session.js").Session} Session */

/** @param {Session} session */
export async function moveSeat(session) {
  const { code, expires_in } = await session.ask("/transfer");
  openDialog(
    t("game.move_seat"),
    h("p", null, t("game.move_seat_about", { count: Math.round(expires_in / 60) })),
    session.state.club &&
      session.state.phase !== "over" &&
      h("p", { class: "note" }, t("club.seat_move_warning")),
    session.state.relay?.hosting && h("p", { class: "note" }, t("relay.still_deals")),
    linkPanel(pathTo(session.state, "seat", code), t("game.move_seat")),
  );
}

/** @param {Session} session */
export async function inviteWatchers(session) {
  const { token } = /** @type {import("#api").WatchLink} */ (await session.ask("/watch-link"));
  const withdraw = attempt(async () => {
    await session.act("/watch-link", {}, "DELETE");
    closeDialogs();
    toast(t("watch.withdrawn"));
  });
  openDialog(
    t("watch.invite"),
    h("p", null, t("watch.invite_about")),
    linkPanel(pathTo(session.state, "watch", token), t("watch.invite")),
    session.state.seats[session.state.seat].host &&
      h("button", { class: "button danger", onclick: withdraw }, t("watch.withdraw")),
  );
}

/** Agrees to invite someone again, and shows the link that works once all have. @param {Session} session @param {number} seat */
export async function inviteAgain(session, seat) {
  const { seats } = session.state;
  const name = shortName(seats[seat].name);
  const agreed = seats[seat].reinvite?.includes(session.state.seat) === false;
  if (!agreed && !(await confirmed(t("reinvite.question", { name }), t("reinvite.agree")))) return;
  const { code, yet_to_agree } = await session.ask("/reinvite", { seat });
  await session.refresh();
  const names = yet_to_agree.map((other) => shortName(seats[other].name));
  const dialog = openDialog(
    t("reinvite.title", { name }),
    h("p", null, t("reinvite.about", { name })),
    names.length > 0 && h("p", { class: "note" }, t("reinvite.yet_to_agree", { names, count: names.length })),
    linkPanel(pathTo(session.state, "seat", code), t("reinvite.title", { name })),
  );
  // The link has been used, or its person is back.
  const closeIfEnded = () => session.state.seats[seat].reinvite || dialog.close();
  session.addEventListener("change", closeIfEnded);
  dialog.addEventListener("close", () => session.removeEventListener("change", closeIfEnded));
}
