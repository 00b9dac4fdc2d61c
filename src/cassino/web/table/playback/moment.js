/** A moment across the table, for a sweep, big cassino or the last deal. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { cardElement } from "../cards/card.js";
import { parseMove } from "../moves.js";
import { faceOf } from "../seats/characters.js";
import { seatName } from "../seats/names.js";

/** @typedef {import("../../types.js").TableState} TableState */
/** @typedef {import("../../types.js").Play} Play */

/** Big cassino, if it scores here and the play took it. @param {Play} play @param {TableState} before */
function bigCassinoIn({ move }, { rules, builds: lying }) {
  const { verb, played, loose, builds } = parseMove(move);
  const built = lying.flatMap(({ value, cards }) => (builds.includes(value) ? cards : []));
  const award = rules?.awards.find(({ name }) => name === "big_cassino");
  return verb === "capture" && award?.cards.find((card) => [...played, ...loose, ...built].includes(card));
}

/** @param {string} kind @param {string} title @param {import("../../kit/dom.js").Child} [picture] @param {import("../../kit/dom.js").Child} [by] */
function moment(kind, title, picture, by) {
  return h(
    "div",
    { class: `moment ${kind}`, "aria-hidden": true },
    picture,
    h("div", null, h("b", null, title), by),
  );
}

/** What there is to mark about a play, in order. @param {Play} play @param {TableState} before @param {TableState} after */
export function momentsOf(play, before, after) {
  const name = seatName(after, play.seat);
  const face = () => faceOf(name, after.levels?.[play.seat]);
  const by = () => h("bdi", null, name);
  const big = bigCassinoIn(play, before);
  return [
    big && moment("prize", t("table.big_cassino"), cardElement(big), by()),
    play.sweep && moment("sweep", t("table.sweep"), face(), by()),
    play.dealt && after.last_deal && moment("plain", t("table.last_deal")),
  ].flatMap((element) => element || []);
}
