/** Choosing a move: keeps the selection, asks what it can do, and offers that. */

import { all, set } from "../../kit/dom.js";
import { announce, isAbort, messageOf } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { spoken } from "../cards/card.js";
import { parseMove } from "../moves.js";
import { createActionBar } from "./actions.js";
import { isAmong, markPieces } from "./marks.js";
import {
  describeOffers,
  isLoneCard,
  marksFor,
  offersFor,
  refusalOf,
  wordsAtRest,
  wordsFor,
} from "./offers.js";
import { completions, NOTHING, selectionOf, sizeOf, toggled, withBuild, withHandCard } from "./selection.js";

/** @typedef {import("../../types.js").TableState} TableState */
/** @typedef {import("../../types.js").Selection} Selection */
/** @typedef {import("../../types.js").Options} Options */
/** @typedef {import("./actions.js").Offer} Offer */
/**
 * @typedef {object} Referee
 * @property {(selection: Selection) => Promise<Options>} [options] Without it the table can only be looked at.
 * @property {(move: string) => unknown} [play]
 * @property {(selection: Selection, options: Options) => unknown} [onselect] Told of each answer that is shown.
 *
 * @typedef {object} Advice A sentence in place of the prompt, and a move marked on the cards and ready to play.
 * @property {import("../../kit/dom.js").Child} text
 * @property {string} [move]
 * @property {import("./actions.js").Extra[]} [actions] At most two more buttons, with short labels.
 */

/** @type {TableState} */
const NO_TABLE = { seat: 0, turn: null, hand: [], table: [], builds: [], hand_counts: [] };

/** A build that partner could not back moves no card, but joins the history and changes what is on offer. @param {TableState} state */
const turnOf = ({ turn, hand, table, builds, history }) =>
  JSON.stringify([turn, hand, table, builds, history?.length]);

export class Chooser {
  state = NO_TABLE;
  selection = NOTHING;
  /** @type {Options | null} */
  answer = null;
  /** @type {import("./actions.js").Words | null} */
  #notice = null;
  /** @type {Advice | null} */
  #advice = null;
  /** The hand cards tapped this turn. @type {string[]} */
  #tapped = [];
  #locks = 0;

  /** @param {HTMLElement} root @param {Referee} referee */
  constructor(root, referee) {
    this.root = root;
    this.referee = referee;
    this.bar = createActionBar(
      (offer) => this.#choose(offer),
      (move) => markPieces(root, "previewed", move && !this.#advice ? selectionOf(move) : null),
    );
  }

  get active() {
    const { turn, seat, concealed } = this.state;
    return Boolean(this.referee.options) && this.#locks === 0 && turn === seat && !concealed;
  }

  #content() {
    const advice = this.#advice;
    if (advice && !this.#notice) {
      /** @type {Offer[]} */
      const offers = advice.move && this.active ? [{ move: advice.move, kind: "exact" }] : [];
      return { text: advice.text, tone: /** @type {const} */ ("advice"), offers, extras: advice.actions };
    }
    const offers = this.active ? offersFor(this) : [];
    if (this.#notice) return { ...this.#notice, offers };
    if (sizeOf(this.selection) > 0) return { ...wordsFor(this, offers), offers };
    return wordsAtRest(this, Boolean(this.referee.options), this.active);
  }

  #render() {
    const { root, selection, active } = this;
    if (this.state === NO_TABLE) return;
    this.bar.render(this.#content());
    root.toggleAttribute("data-active", active);
    root.dataset.asking = String(selection.cards.length > 0 && !this.answer && !this.#notice);
    for (const [name, pieces] of Object.entries(marksFor(this)))
      markPieces(root, name, active ? pieces : null);
    markPieces(root, "advised", this.#advice?.move && active ? selectionOf(this.#advice.move) : null);
    for (const piece of all(root, "button.piece")) {
      set(piece, {
        "aria-pressed": isAmong(piece, selection),
        "aria-disabled": !active,
        "aria-description": piece.matches(".unplayable") ? t("table.unplayable") : null,
      });
    }
  }

  /** @param {Selection} selection */
  #reset(selection) {
    this.selection = selection;
    this.answer = this.#notice = this.#advice = null;
  }

  /** Answers with the options, or null if the selection changed meanwhile. @param {Selection} next */
  async select(next) {
    const { options, onselect } = this.referee;
    this.#reset(next);
    this.#render();
    if (!options || (next.cards.length === 0 && sizeOf(next) < 2)) return null;
    const reply = await options(next).catch(
      (error) => void (this.selection === next && this.#complain(error)),
    );
    if (!reply || this.selection !== next) return null;
    this.answer = reply;
    this.#render();
    if (next.cards.length === 0) return null;
    announce(spoken(describeOffers(this)));
    if (!reply.refusal || refusalOf(this)) onselect?.(next, reply);
    return reply;
  }

  /** @param {string} text @param {import("./actions.js").Tone} [tone] */
  say(text, tone = "plain") {
    this.#notice = text ? { text, tone } : null;
    this.#render();
    if (text) announce(spoken(text));
  }

  /** It stays until a card is tapped or play moves on. @param {Advice | null} advice */
  advise(advice) {
    if (advice) this.#reset(NOTHING);
    this.#advice = advice;
    this.#render();
  }

  /** @param {unknown} error */
  #complain(error) {
    if (!isAbort(error)) this.say(messageOf(error), "bad");
  }

  /** Takes no input until `work` is done. @param {() => unknown} work */
  async locked(work) {
    const { root } = this;
    const focused =
      root.contains(document.activeElement) && document.activeElement?.matches(".piece, .action");
    // The move's button is about to go, and must not take the focus with it.
    if (focused && document.activeElement?.matches(".action")) root.focus({ preventScroll: true });
    this.#locks++;
    this.#advice = null;
    this.#render();
    markPieces(root, "previewed", null);
    try {
      await work();
    } finally {
      this.#locks--;
      this.#render();
      if (focused && document.activeElement === root)
        all(root, ".hand button")[0]?.focus({ preventScroll: true });
    }
  }

  /** @param {Offer} offer */
  async #choose({ move, kind }) {
    if (!this.active) return;
    if (kind === "barred") {
      const reply = this.answer ?? (await this.select({ ...this.selection }));
      if (!reply) return;
      if (reply.refusal) {
        this.say(reply.refusal.message, "bad");
        return void this.referee.onselect?.(this.selection, reply);
      }
    }
    await this.locked(() => this.referee.play?.(move)).catch((error) => this.#complain(error));
  }

  /** @param {HTMLElement} piece */
  tap({ dataset: { card, build } }) {
    const { state, selection } = this;
    if (!this.active) return;
    if (!card) return void this.select(withBuild(selection, Number(build), this.#tapped, state.moves ?? []));
    if (!state.hand.includes(card))
      return void this.select({ ...selection, loose: toggled(selection.loose, card) });
    this.#tapped = selection.cards.includes(card) ? [] : [...this.#tapped, card];
    this.select(withHandCard(selection, card));
  }

  /** Plays a dropped card only when it can mean nothing else. @param {string} card @param {HTMLElement | null} piece */
  async drop(card, piece) {
    if (!this.active) return;
    let next = { ...this.selection, cards: [card] };
    if (piece && !isAmong(piece, next)) {
      const { card: loose, build } = piece.dataset;
      next = loose
        ? { ...next, loose: [...next.loose, loose] }
        : { ...next, builds: [...next.builds, Number(build)] };
    }
    const reply = await this.select(next);
    if (!reply) return;
    if (isLoneCard(next)) return this.#choose({ move: `${card} trails`, kind: "barred" });
    const [only, ...others] = reply.moves;
    const doubt =
      others.length || reply.on_partner?.length || completions(this.state.moves ?? [], next).length;
    if (only && !doubt && parseMove(only).played.length === 1) this.#choose({ move: only, kind: "exact" });
  }

  /** @param {TableState} next */
  update(next) {
    if (next.concealed) this.#advice = null;
    if (turnOf(this.state) !== turnOf(next)) {
      this.#reset(NOTHING);
      this.#tapped = [];
    }
    this.state = next;
    this.#render();
  }
}
