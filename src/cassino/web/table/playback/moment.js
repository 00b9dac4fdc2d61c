/** A moment across the table: a sweep, a cassino taken, a big capture, or the last deal. */

import { h, setNumbers } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { fan } from "../cards/fan.js";
import { parseMove } from "../moves.js";
import { faceOf } from "../seats/characters.js";
import { colourOf, seatName } from "../seats/names.js";

/** @typedef {import("../../types.js").TableState} TableState */
/** @typedef {import("../../types.js").Play} Play */

/** A capture of this many cards, with the one played, is a big one. */
const HAUL = 5;
const SPARKS = 14;

/** The cards that a play puts in its pile. @param {Play} play @param {TableState} before */
function cardsTaken({ move }, { builds: lying }) {
  const { verb, played, loose, builds } = parseMove(move);
  const built = lying.flatMap(({ value, cards }) => (builds.includes(value) ? cards : []));
  return verb === "capture" ? [...loose, ...built, ...played] : [];
}

/** The awards that go with one card of their own, such as big cassino, among some cards. @param {string[]} taken @param {TableState} state */
function prizesIn(taken, { rules }) {
  return rules?.awards.filter(({ cards }) => cards.length === 1 && taken.includes(cards[0])) ?? [];
}

/** The best that can be said of a play. Where the lowest score wins, taking cards is no feat. @param {Play} play @param {TableState} before */
export function featOf(play, before) {
  const taken = cardsTaken(play, before);
  if (play.sweep) return "sweep";
  if (prizesIn(taken, before).length > 0) return "prize";
  return taken.length >= HAUL && !before.rules?.lowest_wins ? "haul" : null;
}

/** Specks that fly out from the middle of their parent. @param {number} count */
export function sparks(count) {
  const specks = Array.from({ length: count }, (_, index) =>
    setNumbers(h("i"), { turn: index / count, reach: 0.55 + ((index * 7) % 5) / 9 }),
  );
  return h("span", { class: "sparks", "aria-hidden": true }, specks);
}

/** @param {"sweep" | "prize" | "haul"} feat @param {Play} play @param {TableState} before @param {TableState} after */
function featElement(feat, play, before, after) {
  const taken = cardsTaken(play, before);
  const prizes = prizesIn(taken, before);
  const title = {
    sweep: () => t("table.sweep"),
    prize: () => t("moment.prize", { award: t(`score.${prizes[0].name}`) }),
    haul: () => t("moment.haul", { count: taken.length }),
  }[feat]();
  const pictured = prizes.length > 0 ? prizes.flatMap(({ cards }) => cards) : taken.slice(-HAUL);
  const colour = colourOf(after, play.seat);
  return h(
    "div",
    { class: `moment ${feat}`, "aria-hidden": true, "data-colour": colour },
    h(
      "div",
      { class: "moment-picture" },
      colour === 0 && !before.rules?.lowest_wins && sparks(SPARKS),
      fan(pictured),
    ),
    h("b", null, title),
    h("span", { class: "moment-by" }, faceOf(after, play.seat), h("bdi", null, seatName(after, play.seat))),
  );
}

/** What there is to mark about a play, in order. @param {Play} play @param {TableState} before @param {TableState} after */
export function momentsOf(play, before, after) {
  const feat = featOf(play, before);
  const last = { class: "moment plain", "aria-hidden": true };
  return [
    feat && featElement(feat, play, before, after),
    play.dealt && after.last_deal && h("div", last, h("b", null, t("table.last_deal"))),
  ].flatMap((element) => element || []);
}
