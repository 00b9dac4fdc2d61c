/** What the table offers, says and marks while a move is being chosen. */

import { t } from "../../kit/words.js";
import { settings } from "../../store/settings.js";
import { moveLabel, parseMove } from "../moves.js";
import { describePlay, describeTurn } from "../playback/narrate.js";
import { sumsText, worthText } from "./actions.js";
import { completions, movesUsing, selectionOf, sizeOf } from "./selection.js";

/** @typedef {import("../../types.js").Selection} Selection */
/** @typedef {import("./actions.js").Offer} Offer */
/**
 * @typedef {object} Choice
 * @property {import("../../types.js").TableState} state
 * @property {Selection} selection
 * @property {import("../../types.js").Options | null} answer What the selection can do, once that is known.
 */

const MOST_BUTTONS = 4;
/** A state lists no more moves than this. */
const LISTED_MOVES = 500;

/** The moves that suggestions are made from. @param {Choice} choice */
const suggestible = ({ state }) => (settings().suggestions && state.moves) || [];

/** @param {Selection} selection */
export const isLoneCard = (selection) => selection.cards.length === 1 && sizeOf(selection) === 1;

/** @param {Choice} choice @returns {Offer[]} */
export function offersFor(choice) {
  const { state, selection, answer } = choice;
  if (selection.cards.length === 0) return [];
  const listed = movesUsing(state.moves ?? [], selection).filter(
    (move) => sizeOf(selectionOf(move)) === sizeOf(selection),
  );
  /** @param {Offer["kind"]} kind @param {string[]} texts */
  const as = (kind, texts) => texts.map((move) => ({ move, kind }));
  const exact = [...as("exact", answer?.moves ?? listed), ...as("partner", answer?.on_partner ?? [])];
  // Trail is always there for a lone card, so that whoever tries it learns why not.
  if (isLoneCard(selection) && exact.length === 0)
    exact.push({ move: `${selection.cards[0]} trails`, kind: "barred" });
  const room = Math.max(0, MOST_BUTTONS - exact.length);
  const suggested = as("suggested", completions(suggestible(choice), selection).slice(0, room));
  return isLoneCard(selection) ? [...suggested, ...exact] : [...exact, ...suggested];
}

/** The refusal, unless the person has only picked up a card that may yet be used. @param {Choice} choice */
export function refusalOf(choice) {
  const moves = suggestible(choice);
  const hopeless = moves.length > 0 && movesUsing(moves, choice.selection).length === 0;
  return isLoneCard(choice.selection) && !hopeless ? undefined : choice.answer?.refusal?.message;
}

/** What to do with a lone hand card. It names only what is there to choose. @param {Choice} choice @param {Offer[]} offered */
function nextStep(choice, offered) {
  const { state, selection, answer } = choice;
  if (state.table.length + state.builds.length === 0) return t("action.nothing_to_take");
  if (offered.every(({ kind }) => kind === "barred")) return t("action.pick_table");
  const moves = suggestible(choice);
  const idle =
    moves.length > 0 && movesUsing(moves, selection).every((move) => sizeOf(selectionOf(move)) === 1);
  const takes = answer?.takes && answer.takes.loose.length + answer.takes.builds.length > 0;
  return t(idle && !takes ? "action.nothing_to_take" : "action.choose_table");
}

/** With nothing chosen: the last move, and for a player whose turn it is. @param {Choice} choice @param {boolean} playing @param {boolean} active */
export function wordsAtRest({ state }, playing, active) {
  const last = state.history?.at(-1);
  const text = last ? describePlay(state, last) : active ? t("action.choose_card") : "";
  return { text, lead: playing ? describeTurn(state) : null };
}

/** @param {Choice} choice @param {Offer[]} offered @returns {import("./actions.js").Words} */
export function wordsFor(choice, offered) {
  const { selection, answer } = choice;
  const lead = sumsText(answer?.sums ?? []);
  if (selection.cards.length === 0) return { lead, text: t("action.choose_card") };
  const refusal = refusalOf(choice);
  if (refusal) return { lead, text: refusal, tone: "bad" };
  if (isLoneCard(selection))
    return { lead: worthText(selection.cards[0], answer?.worth ?? []), text: nextStep(choice, offered) };
  const exact = offered.filter(({ kind }) => kind !== "suggested");
  return {
    lead,
    text: exact.length > 1 ? t("action.choose_move") : exact[0] ? moveLabel(exact[0].move) : "",
  };
}

/** The same, for a screen reader. @param {Choice} choice */
export function describeOffers(choice) {
  const labels = offersFor(choice).flatMap(({ move, kind }) => (kind === "barred" ? [] : [moveLabel(move)]));
  const can = labels.length ? t("action.you_can", { moves: labels.join(t("list.clauses")) }) : null;
  return refusalOf(choice) ?? can ?? t("action.pick_table");
}

/** What the chosen card could take and build on, and the hand cards that have no move at all. @param {Choice} choice */
export function marksFor(choice) {
  const { state, selection, answer } = choice;
  const moves = suggestible(choice);
  const fuller = selection.cards.length > 0 ? movesUsing(moves, selection).map(parseMove) : [];
  const building = fuller.filter(({ verb }) => verb === "build");
  // A card is shown as unplayable only where the list is whole. It leaves out builds that count on partner.
  const whole =
    moves.length > 0 && moves.length < LISTED_MOVES && state.rules?.switches.backing !== "partner";
  const played = new Set(moves.flatMap((move) => parseMove(move).played));
  return {
    takeable: moves.length > 0 && selection.cards.length > 0 ? answer?.takes : null,
    buildable: { loose: building.flatMap((it) => it.loose), builds: building.flatMap((it) => it.builds) },
    unplayable: { cards: state.hand.filter((card) => whole && !played.has(card)) },
  };
}
