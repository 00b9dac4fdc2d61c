/** The table in words. */

import { t } from "../../kit/words.js";
import { settings } from "../../store/settings.js";
import { describeBuild } from "../build.js";
import { cardName, cardText } from "../cards/card.js";
import { parseMove } from "../moves.js";
import { seatName, sideNames } from "../seats/names.js";
import { describeCounts } from "../seats/seats.js";

/** @typedef {import("../../types.js").TableState} TableState */

/** @param {TableState} state @param {import("../../types.js").Play & {by?: string}} play `by` says why the computer made a person's move. */
export function describePlay(state, { seat, move, sweep, refused, by }) {
  const { verb, played, loose, builds, value } = parseMove(move);
  const raised = verb === "build" && builds.some((old) => old !== value);
  const kind = refused ? "refused" : sweep ? "sweep" : raised ? "raise" : verb;
  const cards = [...loose.map(cardText), ...builds.map((old) => t("play.the_build", { value: old }))];
  const own = seatName(state, seat);
  const name = by ? t(own === t("table.you") ? "play.for_you" : "play.for_another", { name: own }) : own;
  const sentence = t(`play.${kind}`, { name, card: played.map(cardText), cards, value });
  return by === "clock" ? t("play.timed_out", { sentence }) : sentence;
}

/** @param {TableState} state */
export function describeTurn(state) {
  if (state.turn === null || state.turn === undefined) return "";
  const name = seatName(state, state.turn);
  return name === t("table.you") ? t("table.your_turn") : t("table.turn_of", { name });
}

/** What is special about the hand. @param {TableState} state */
export function notesOn({ rules, notes = [] }) {
  return rules?.lowest_wins ? [t("table.lowest_wins"), ...notes] : notes;
}

/** Everything that a sighted player takes in at a glance. @param {TableState} state */
export function describeTable(state) {
  const { table, builds, hand, totals, counts, dealer, stock_count, covered = [] } = state;
  const sides = sideNames(state);
  /** @param {number} side @param {string | number} text */
  const named = (side, text) => t("table.named", { name: sides[side], text });
  const turn = describeTurn(state);
  return [
    turn && t("table.sentence", { text: turn }),
    hand.length > 0 &&
      !state.concealed &&
      !state.watching &&
      t("table.read_hand", { cards: hand.map(cardName) }),
    table.length > 0 ? t("table.read_loose", { cards: table.map(cardName) }) : t("table.no_loose"),
    ...builds.map((build) => describeBuild(build, seatName(state, build.owner))),
    covered.length > 0 && t("table.read_covered", { cards: covered.map(cardName) }),
    stock_count !== undefined && t("table.stock_left", { count: stock_count }),
    typeof dealer === "number" && t("table.read_dealer", { name: seatName(state, dealer) }),
    totals &&
      t("table.read_score", {
        scores: totals.map((total, side) => named(side, total)).join(t("list.clauses")),
      }),
    ...notesOn(state),
    ...(settings().counts && counts ? counts.map((side, index) => named(index, describeCounts(side))) : []),
  ].flatMap((line) => (line ? [line] : []));
}

/** What is worth saying once the plays have been: a new deal, new cards, and the viewer's turn. @param {TableState} before @param {TableState} state */
export function describeNews(before, state) {
  if (before.hand_index !== state.hand_index) return describeTable(state).join(" ");
  const cards =
    state.concealed || state.watching
      ? []
      : state.hand.filter((card) => !before.hand.includes(card)).map(cardName);
  const lines = [
    cards.length > 0 && t("table.drew", { cards }),
    state.turn === state.seat && describeTurn(state),
  ];
  return lines.filter(Boolean).join(" ");
}
