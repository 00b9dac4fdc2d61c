/** A line on the table about the connection and about who is away. */

import { fill, h } from "../../kit/dom.js";
import { attempt, toast } from "../../kit/notices.js";
import { showPage } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { shortName } from "../../table/seats/names.js";
import { deliveryTrouble } from "./delivery.js";
import { inviteAgain, resign } from "./seats/dialogs.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {string} text @param {[string, () => Promise<unknown>][]} choices */
function banner(text, ...choices) {
  const buttons = choices.map(([label, action]) =>
    h("button", { class: "button", onclick: attempt(action) }, label),
  );
  return h("div", { class: "banner spread" }, h("p", { class: "grow" }, text), buttons);
}

/** A question that another player has put to this one. @param {Session} session */
function questionFor(session) {
  const { seats, seat, sides, side } = session.state;
  const playOn = () => session.act("/resign", {}, "DELETE");
  const asker = sides[side].find((other) => seats[other].resigning);
  if (asker === seat) return banner(t("resign.asked"), [t("resign.play_on"), playOn]);
  if (asker !== undefined) {
    const text = t("resign.partner_asks", { name: shortName(seats[asker].name) });
    return banner(text, [t("resign.title"), () => resign(session)], [t("resign.play_on"), playOn]);
  }
  // It waits for a moment when it covers no move.
  const absent = seats.findIndex(({ reinvite, local }) => !local && reinvite?.includes(seat));
  if (absent < 0 || session.state.turn === seat) return null;
  const text = t("reinvite.proposed", { name: shortName(seats[absent].name) });
  return banner(text, [t("reinvite.agree"), () => inviteAgain(session, absent)]);
}

/** What the person most needs to know about the connection and the seats, if anything. @param {Session} session */
export function bannerFor(session) {
  const { status, state } = session;
  if (status === "lost") return banner(t("game.reconnecting"));
  if (status === "replaced") return banner(t("game.open_elsewhere"), [t("game.play_here"), showPage]);
  const trouble = deliveryTrouble(session);
  if (trouble && (state.phase !== "over" || session.delivery !== "cut_off")) return banner(trouble);
  if (state.phase === "over") return null;
  const { resigned, sits_out, stand_in } = state.seats[state.seat];
  if (resigned) return banner(t("resign.computer_plays"));
  if (sits_out) return banner(t("reinvite.sits_out"));
  if (stand_in)
    return banner(t("game.playing_for_you"), [t("game.take_back"), () => session.act("/take-back")]);
  const question = questionFor(session);
  if (question) return question;
  // Only someone who is holding up play is worth a banner.
  const seat = state.seats.findIndex(
    ({ local, stand_in, can_stand_in, ready }, number) =>
      can_stand_in && !local && !stand_in && (state.phase === "scored" ? !ready : number === state.turn),
  );
  if (seat < 0) return null;
  const name = shortName(state.seats[seat].name);
  const text = t(state.seats[seat].away && state.pace === "live" ? "game.long_away" : "game.long_wait", {
    name,
  });
  return banner(text, [t("game.stand_in"), () => session.act("/stand-in", { seat })]);
}

/** @param {Session} session */
export function createBanners(session) {
  const element = h("div", { class: "banners", role: "status" });
  let { hints } = session.state;
  let drawn = "";

  function update() {
    const line = bannerFor(session);
    // Two people may share a name, so the turn tells their banners apart.
    const look = line ? `${session.state.turn} ${line.textContent}` : "";
    if (look !== drawn) fill(element, line);
    drawn = look;
    if (hints !== session.state.hints) toast(t(hints ? "game.hints_off" : "game.hints_on"));
    hints = session.state.hints;
  }

  return { element, update };
}
