/** The end of a game: who won it, crowned, and for a winner here a picture to share. */

import { h, svg } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { sparks } from "../../table/playback/moment.js";
import { CROWN, faceOf } from "../../table/seats/characters.js";
import { sidesFrom } from "../../table/seats/names.js";

/** @typedef {import("./headline.js").NamedState} NamedState */

const SPARKS = 28;

/** Whether someone at this device won, and not everyone. @param {NamedState} state */
export function isWonHere({ winners, sides, seats }) {
  return (
    winners.length < sides.length && winners.some((side) => sides[side].some((seat) => seats[seat].local))
  );
}

/** @param {NamedState} state @param {HTMLElement} verdict */
export function victoryElement(state, verdict) {
  const { winners, sides, totals } = state;
  const won = isWonHere(state);
  const crown = () => svg("svg", { class: "crown", viewBox: "0 0 32 22" }, svg("path", { d: CROWN }));
  const order = sidesFrom(state);
  const faces = winners.flatMap((side) =>
    sides[side].map((seat) =>
      h("span", { "data-colour": order.indexOf(side) }, crown(), faceOf(state, seat)),
    ),
  );
  const share = attempt(async () => (await import("./picture.js")).offerPicture(state));
  return h(
    "div",
    { class: "victory felt", "data-won": won },
    winners.length < sides.length &&
      h("div", { class: "victors", "aria-hidden": true }, won && sparks(SPARKS), faces),
    verdict,
    h("p", { class: "final-score" }, order.map((side) => totals[side]).join(" – ")),
    won && h("button", { class: "button", onclick: share }, icon("share"), t("victory.share")),
  );
}
