/** A line on the table about the connection and about who is away. */

import { fill, h } from "../lib/dom.js";
import { attempt, toast } from "../lib/notices.js";
import { showPage } from "../lib/router.js";
import { t } from "../lib/words.js";
import { shortName } from "../table/names.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {string} text @param {string} [label] @param {() => Promise<unknown>} [action] */
function banner(text, label, action) {
  const button = action && h("button", { class: "button", onclick: attempt(action) }, label);
  return h("div", { class: "banner spread" }, h("p", { class: "grow" }, text), button);
}

/** What the person most needs to know about the connection and the seats, if anything. @param {Session} session */
export function bannerFor(session) {
  const { status, state } = session;
  if (status === "lost") return banner(t("game.reconnecting"));
  if (status === "replaced") return banner(t("game.open_elsewhere"), t("game.play_here"), showPage);
  if (state.phase === "over") return null;
  if (state.seats[state.seat].stand_in) {
    return banner(t("game.playing_for_you"), t("game.take_back"), () => session.act("/take-back"));
  }
  // Only someone who is holding up play is worth a banner.
  const seat = state.seats.findIndex(
    ({ local, stand_in, can_stand_in, ready }, number) =>
      can_stand_in && !local && !stand_in && (state.phase === "scored" ? !ready : number === state.turn),
  );
  if (seat < 0) return null;
  const name = shortName(state.seats[seat].name);
  return banner(t("game.long_away", { name }), t("game.stand_in"), () => session.act("/stand-in", { seat }));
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
