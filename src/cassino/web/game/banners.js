/** Lines above the table about the connection and about who is away. */

import { fill, h } from "../lib/dom.js";
import { attempt, toast } from "../lib/notices.js";
import { showPage } from "../lib/router.js";
import { t } from "../lib/words.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {string} text @param {string} [label] @param {() => Promise<unknown>} [action] */
function banner(text, label, action) {
  const button = action && h("button", { class: "button", onclick: attempt(action) }, label);
  return h("div", { class: "banner spread" }, h("p", { class: "grow" }, text), button);
}

/** What the person should know, or may do, about the seats and the connection. @param {Session} session */
export function bannersFor(session) {
  const { status, state } = session;
  if (status === "lost") return [banner(t("game.reconnecting"))];
  if (status === "replaced") return [banner(t("game.open_elsewhere"), t("game.play_here"), showPage)];
  if (state.phase === "over") return [];
  return state.seats.flatMap(({ name, stand_in, can_stand_in, local }, seat) => {
    if (seat === state.seat && stand_in)
      return banner(t("game.playing_for_you"), t("game.take_back"), () => session.act("/take-back"));
    if (local || stand_in || !can_stand_in) return [];
    return banner(t("game.long_away", { name }), t("game.stand_in"), () =>
      session.act("/stand-in", { seat }),
    );
  });
}

/** @param {Session} session */
export function createBanners(session) {
  const element = h("div", { class: "banners", role: "status" });
  let { hints } = session.state;

  function update() {
    const lines = bannersFor(session);
    if (lines.map((line) => line.textContent).join("") !== element.textContent) fill(element, lines);
    if (hints !== session.state.hints) toast(t(hints ? "game.hints_off" : "game.hints_on"));
    hints = session.state.hints;
  }

  return { element, update };
}
