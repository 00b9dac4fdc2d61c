/** A line on the table about the connection and about who is away. */

import { fill, h } from "../../kit/dom.js";
import { attempt, toast } from "../../kit/notices.js";
import { showPage } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { shortName } from "../../table/seats/names.js";
import { deliveryTrouble } from "./delivery.js";
import { inviteAgain } from "./seats/dialogs.js";
import { resign } from "./seats/resigning.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {string} text @param {[string, () => Promise<unknown>][]} choices */
function banner(text, ...choices) {
  const buttons = choices.map(([label, action]) =>
    h("button", { class: "button", onclick: attempt(action) }, label),
  );
  return h("div", { class: "banner spread" }, h("p", { class: "grow" }, text), buttons);
}

/** A request to resign that waits for a partner. @param {Session} session */
function resignationBanner(session) {
  const { seats, sides } = session.state;
  for (const side of sides) {
    const asker = side.find((seat) => seats[seat].resigning);
    const here = side.filter((seat) => seats[seat].local);
    if (asker === undefined || here.length === 0) continue;
    const playOn = () => session.actFor(here[0], "/resign", {}, "DELETE");
    if (here.every((seat) => seats[seat].resigning))
      return banner(t("resign.asked"), [t("resign.play_on"), playOn]);
    const text = t("resign.partner_asks", { name: shortName(seats[asker].name) });
    return banner(text, [t("resign.title"), () => resign(session, [here])], [t("resign.play_on"), playOn]);
  }
  return null;
}

/** Why the computer has not made its move. @param {Session["state"]} state */
function computerBanner({ seats, turn }) {
  const { preparing, failed } = seats[turn ?? 0];
  if (failed) return banner(t("game.computer_failed"));
  if (typeof preparing !== "number") return null;
  const line = banner(t("game.computer_preparing"));
  line.append(h("progress", { value: preparing, "aria-label": t("game.computer_preparing") }));
  return line;
}

/** That the computer has a seat of this device. @param {Session} session */
function standInBanner(session) {
  const { seats } = session.state;
  const here = seats.filter(({ local }) => local);
  if (here.every(({ resigned }) => resigned)) return banner(t("resign.computer_plays"));
  if (here.some(({ sits_out }) => sits_out)) return banner(t("reinvite.sits_out"));
  const seat = seats.findIndex(({ local, stand_in, resigned }) => local && stand_in && !resigned);
  if (seat < 0) return null;
  const name = shortName(seats[seat].name);
  const text = here.length > 1 ? t("game.playing_for", { name }) : t("game.playing_for_you");
  return banner(text, [t("game.take_back"), () => session.actFor(seat, "/take-back")]);
}

/** A proposal to invite someone again. @param {Session} session */
function invitationBanner(session) {
  const { seats, seat } = session.state;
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
  return (
    computerBanner(state) ??
    standInBanner(session) ??
    resignationBanner(session) ??
    invitationBanner(session) ??
    absenceBanner(session)
  );
}

/** @param {Session} session */
function absenceBanner(session) {
  const { state } = session;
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
  let { hints, handovers } = session.state;
  let drawn = "";

  function update() {
    const line = bannerFor(session);
    // Two people may share a name, so the turn tells their banners apart.
    const look = line ? `${session.state.turn} ${line.textContent}` : "";
    if (look !== drawn) fill(element, line);
    drawn = look;
    // The bar moves in place, so that a screen reader is not told of each step.
    const [bar, newest] = [element, line].map((parent) => parent?.querySelector("progress"));
    if (bar && newest) bar.value = newest.value;
    for (const { text } of session.state.handovers.slice(handovers.length)) toast(text);
    ({ handovers } = session.state);
    if (hints !== session.state.hints) toast(t(hints ? "game.hints_off" : "game.hints_on"));
    hints = session.state.hints;
  }

  return { element, update };
}
