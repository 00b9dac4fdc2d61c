/** Choosing a move: keeps the selection, asks what it can do, and offers that. */

import { all, set } from "../../kit/dom.js";
import { announce, isAbort, messageOf } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { settings } from "../../store/settings.js";
import { spoken } from "../cards/card.js";
import { moveLabel, parseMove } from "../moves.js";
import { describePlay, describeTurn } from "../playback/narrate.js";
import { createActionBar, sumsText, worthText } from "./actions.js";
import {
  completions,
  movesUsing,
  NOTHING,
  selectionOf,
  sizeOf,
  toggled,
  withBuild,
  withHandCard,
} from "./selection.js";

/** @typedef {import("../../types.js").Selection} Selection */
/** @typedef {import("../../types.js").Options} Options */
/** @typedef {import("./actions.js").Offer} Offer */
/**
 * @typedef {object} Referee
 * @property {(selection: Selection) => Promise<Options>} [options] Without it the table can only be looked at.
 * @property {(move: string) => unknown} [play]
 * @property {(selection: Selection, options: Options) => unknown} [onselect] Told of each answer that is shown.
 */

const MOST_BUTTONS = 4;

/**
 * Gives a class to the pieces named, and takes it from the others.
 * @param {Element} root
 * @param {string} name
 * @param {Partial<Selection> | null | undefined} chosen
 */
export function markPieces(root, name, chosen) {
  for (const piece of all(root, ".piece")) piece.classList.toggle(name, isChosen(piece, chosen ?? {}));
}

/** @param {HTMLElement} piece @param {Partial<Selection>} chosen */
function isChosen({ dataset }, { cards = [], loose = [], builds = [] }) {
  return dataset.card ? [...cards, ...loose].includes(dataset.card) : builds.includes(Number(dataset.build));
}

/** @param {HTMLElement} root @param {Referee} referee */
export function createChooser(root, { options, play, onselect }) {
  const bar = createActionBar(choose, (move) =>
    markPieces(root, "previewed", move ? selectionOf(move) : null),
  );
  /** @type {import("../../types.js").TableState} */
  let state;
  let selection = NOTHING;
  /** @type {Options | null} */
  let answer = null;
  /** @type {{text: string, tone: import("./actions.js").Tone} | null} */
  let notice = null;
  /** @type {string[]} */
  let tapped = [];
  let locks = 0;

  const active = () => Boolean(options) && locks === 0 && state?.turn === state?.seat && !state?.concealed;
  const moves = () => state.moves ?? [];
  const suggesting = () => settings().suggestions && moves().length > 0;
  const loneCard = () => selection.cards.length === 1 && sizeOf(selection) === 1;

  /** @returns {Offer[]} */
  function offers() {
    if (selection.cards.length === 0) return [];
    const listed = movesUsing(moves(), selection).filter(
      (move) => sizeOf(selectionOf(move)) === sizeOf(selection),
    );
    /** @param {Offer["kind"]} kind @param {string[]} texts */
    const as = (kind, texts) => texts.map((move) => ({ move, kind }));
    const exact = [...as("exact", answer?.moves ?? listed), ...as("partner", answer?.on_partner ?? [])];
    // Trail is always there for a lone card, so that whoever tries it learns why not.
    if (loneCard() && exact.length === 0)
      exact.push({ move: `${selection.cards[0]} trails`, kind: "barred" });
    const room = Math.max(0, MOST_BUTTONS - exact.length);
    const suggested = as("suggested", suggesting() ? completions(moves(), selection).slice(0, room) : []);
    return loneCard() ? [...suggested, ...exact] : [...exact, ...suggested];
  }

  /** The refusal, unless the person has only picked up a card that may yet be used. */
  function reason() {
    const hopeless = suggesting() && movesUsing(moves(), selection).length === 0;
    return loneCard() && !hopeless ? undefined : answer?.refusal?.message;
  }

  /** What to do with a lone hand card. It names only what is there to choose. @param {Offer[]} offered */
  function nextStep(offered) {
    if (state.table.length + state.builds.length === 0) return t("action.nothing_to_take");
    if (offered.every(({ kind }) => kind === "barred")) return t("action.pick_table");
    const idle =
      suggesting() && movesUsing(moves(), selection).every((move) => sizeOf(selectionOf(move)) === 1);
    const takes = answer?.takes && answer.takes.loose.length + answer.takes.builds.length > 0;
    return t(idle && !takes ? "action.nothing_to_take" : "action.choose_table");
  }

  /** @param {Offer[]} offered @returns {{text: string, lead?: string | null, tone?: import("./actions.js").Tone}} */
  function words(offered) {
    if (notice) return notice;
    if (sizeOf(selection) === 0) {
      const last = state.history?.at(-1);
      const text = last ? describePlay(state, last) : active() ? t("action.choose_card") : "";
      return { text, lead: options && describeTurn(state) };
    }
    const lead = sumsText(answer?.sums ?? []);
    if (selection.cards.length === 0) return { lead, text: t("action.choose_card") };
    const refusal = reason();
    if (refusal) return { lead, text: refusal, tone: "bad" };
    if (loneCard())
      return { lead: worthText(selection.cards[0], answer?.worth ?? []), text: nextStep(offered) };
    const exact = offered.filter(({ kind }) => kind !== "suggested");
    return {
      lead,
      text: exact.length > 1 ? t("action.choose_move") : exact[0] ? moveLabel(exact[0].move) : "",
    };
  }

  function render() {
    if (!state) return;
    const offered = active() ? offers() : [];
    bar.render({ ...words(offered), offers: offered });
    root.toggleAttribute("data-active", active());
    root.dataset.asking = String(selection.cards.length > 0 && !answer && !notice);
    for (const piece of all(root, "button.piece")) {
      set(piece, { "aria-pressed": isChosen(piece, selection), "aria-disabled": !active() });
    }
    markPieces(root, "takeable", suggesting() && selection.cards.length > 0 ? answer?.takes : null);
  }

  /** Answers with the options, or null if the selection changed meanwhile. @param {Selection} next */
  async function select(next) {
    selection = next;
    answer = notice = null;
    render();
    if (!options || (next.cards.length === 0 && sizeOf(next) < 2)) return null;
    try {
      const reply = await options(next);
      if (selection !== next) return null;
      answer = reply;
    } catch (error) {
      if (selection === next) complain(error);
      return null;
    }
    render();
    if (next.cards.length === 0) return null;
    const labels = offers().flatMap(({ move, kind }) => (kind === "barred" ? [] : [moveLabel(move)]));
    announce(
      spoken(
        reason() ??
          (labels.length
            ? t("action.you_can", { moves: labels.join(t("list.clauses")) })
            : t("action.pick_table")),
      ),
    );
    const reply = answer;
    if (!reply.refusal || reason()) onselect?.(next, reply);
    return reply;
  }

  /** @param {string} text @param {import("./actions.js").Tone} [tone] */
  function say(text, tone = "plain") {
    notice = text ? { text, tone } : null;
    render();
    if (text) announce(spoken(text));
  }

  /** @param {unknown} error */
  function complain(error) {
    if (!isAbort(error)) say(messageOf(error), "bad");
  }

  /** Takes no input until `work` is done. @param {() => unknown} work */
  async function locked(work) {
    const focused =
      root.contains(document.activeElement) && document.activeElement?.matches(".piece, .action");
    // The move's button is about to go, and must not take the focus with it.
    if (focused && document.activeElement?.matches(".action")) root.focus({ preventScroll: true });
    locks++;
    render();
    markPieces(root, "previewed", null);
    try {
      await work();
    } finally {
      locks--;
      render();
      if (focused && document.activeElement === root)
        all(root, ".hand button")[0]?.focus({ preventScroll: true });
    }
  }

  /** @param {Offer} offer */
  async function choose({ move, kind }) {
    if (!active()) return;
    if (kind === "barred") {
      const reply = answer ?? (await select({ ...selection }));
      if (!reply) return;
      if (reply.refusal) {
        say(reply.refusal.message, "bad");
        return void onselect?.(selection, reply);
      }
    }
    await locked(() => play?.(move)).catch(complain);
  }

  /** @param {HTMLElement} piece */
  function tap({ dataset: { card, build } }) {
    if (!active()) return;
    if (!card) return void select(withBuild(selection, Number(build), tapped, moves()));
    if (!state.hand.includes(card))
      return void select({ ...selection, loose: toggled(selection.loose, card) });
    tapped = selection.cards.includes(card) ? [] : [...tapped, card];
    select(withHandCard(selection, card));
  }

  /** Plays a dropped card only when it can mean nothing else. @param {string} card @param {HTMLElement | null} piece */
  async function drop(card, piece) {
    if (!active()) return;
    let next = { ...selection, cards: [card] };
    if (piece && !isChosen(piece, next)) {
      const { card: loose, build } = piece.dataset;
      next = loose
        ? { ...next, loose: [...next.loose, loose] }
        : { ...next, builds: [...next.builds, Number(build)] };
    }
    const reply = await select(next);
    if (!reply) return;
    if (loneCard()) return choose({ move: `${card} trails`, kind: "barred" });
    const [only, ...others] = reply.moves;
    const certain = only && !others.length && !reply.on_partner?.length && !completions(moves(), next).length;
    if (certain && parseMove(only).played.length === 1) choose({ move: only, kind: "exact" });
  }

  /** @param {import("../../types.js").TableState} next */
  function update(next) {
    // A build that partner could not back moves no card, but joins the history and changes what is on offer.
    const turn = (/** @type {typeof next} */ it) =>
      JSON.stringify([it.turn, it.hand, it.table, it.builds, it.history?.length]);
    if (!state || turn(state) !== turn(next)) {
      selection = NOTHING;
      answer = notice = null;
      tapped = [];
    }
    state = next;
    render();
  }

  return { element: bar.element, update, active, tap, drop, select, say, locked };
}
