/** The end of a hand: the count, the check of the shuffle, and the way on. */

import { closeDialogs, openDialog } from "../../../kit/dialog.js";
import { all, h, refill } from "../../../kit/dom.js";
import { icon, iconButton } from "../../../kit/icons.js";
import { attempt } from "../../../kit/notices.js";
import { go } from "../../../kit/router.js";
import { t } from "../../../kit/words.js";
import { headline, resultNotes } from "../../../parts/game/headline.js";
import { isWonHere, victoryElement } from "../../../parts/game/victory.js";
import { shareHand } from "../../../parts/records/hand-link.js";
import { findGame, rememberGame, tokensAt } from "../../../store/games.js";
import { keepKey } from "../../../store/keyring.js";
import { pledge, pledgeFor } from "../../../store/pledges.js";
import { countElement, leftoversText } from "../../../table/count/count.js";
import { sound } from "../../../table/playback/sound.js";
import { vibrate } from "../../../table/playback/vibration.js";
import { faceOf } from "../../../table/seats/characters.js";
import { shortName, sideNames, sidesFrom } from "../../../table/seats/names.js";
import { recordOf } from "../../../transport/game-sync.js";
import { bannerFor } from "../banners.js";
import { downloadRecord } from "../menu.js";
import { openPhrases } from "../talk.js";
import { clubNotes } from "./club-notes.js";
import { checkShuffle } from "./shuffle.js";

/** @typedef {import("../session.js").Session} Session */
/** @typedef {import("../../../parts/game/headline.js").NamedState} NamedState */

/** @param {NamedState} state @param {import("../../../types.js").Result} result */
function shuffleReport(state, { index, shuffle }) {
  if (!shuffle) return null;
  const verdict = checkShuffle(state, shuffle, pledgeFor(state.id, index));
  const failed = verdict.startsWith("wrong");
  const dealtHere = state.relay?.hosting && !failed;
  /** @param {string} label @param {string[]} values */
  const fact = (label, values) => [
    h("dt", null, label),
    values.map((value) => h("dd", null, h("code", null, value))),
  ];
  return h(
    "details",
    { class: "shuffle small", open: failed, "data-verdict": verdict },
    h(
      "summary",
      null,
      icon(failed ? "close" : "shield"),
      t(failed ? "shuffle.failed" : verdict === "mixed" ? "shuffle.checked" : "shuffle.partly_checked"),
    ),
    h(
      "p",
      null,
      t(state.relay ? `relay.verdict.${dealtHere ? "dealt_here" : verdict}` : `verdict.${verdict}`),
    ),
    !failed && h("p", { class: "muted" }, t(state.relay ? "relay.shuffle.limits" : "shuffle.limits")),
    h(
      "dl",
      null,
      fact(t("shuffle.commitment"), [shuffle.commitment]),
      fact(t(state.relay ? "relay.shuffle.secret" : "shuffle.secret"), [shuffle.secret]),
      shuffle.randomness.length > 0 && fact(t("shuffle.randomness"), shuffle.randomness),
    ),
  );
}

/** @param {Session} session */
async function rematch(session) {
  const { game, state } = session;
  // The same each time, so that a second request does not replace the randomness that was pledged.
  const randomness = session.randomness();
  const { id } = await session.ask("/rematch", { randomness });
  pledge(id, 0, state.next_commitment ?? "", randomness);
  const { token, tokens, seat, invite, rulesName } = game;
  if (findGame(game.id)?.online) for (const each of tokensAt(game.id)) keepKey({ id, token: each });
  if (!findGame(id)) rememberGame({ id, token, tokens, seat, invite, rulesName, phase: "waiting" });
  rememberGame({ id: game.id, rematch: id, waiting: false });
  go(`/table/${id}`);
}

/** @param {Session} session @param {NamedState} state */
function wayOn(session, state) {
  /** @param {string} label @param {() => Promise<unknown>} action */
  const main = (label, action) =>
    h("button", { class: "button primary big grow", "data-key": "on", onclick: attempt(action) }, label);
  if (state.phase === "over") {
    const label = t(state.rematch ? "ending.join_rematch" : "ending.rematch");
    const home = h("a", { class: "button big grow", href: "#/", "data-key": "home" }, t("nav.home"));
    const compare = async () => go(`/compare/${state.id}`);
    if (state.club)
      return h(
        "div",
        { class: "row" },
        main(t("club.back"), async () => go(`/club/${state.club?.id}`)),
        home,
      );
    const onward = session.game.deal
      ? main(t("deal.compare"), compare)
      : !state.practice && main(label, () => rematch(session));
    return h("div", { class: "row" }, onward, home);
  }
  if (!state.seats[state.seat].ready) {
    return h(
      "div",
      { class: "row" },
      main(t("ending.next_hand"), () => session.act("/ready", { randomness: session.randomness() })),
    );
  }
  const names = state.seats
    .filter((seat) => seat.kind === "human" && !seat.ready && !seat.stand_in)
    .map(({ name }) => shortName(name));
  return names.length > 0 && h("p", { class: "note", role: "status" }, t("ending.waiting", { names }));
}

/** @param {NamedState} state @param {import("../../../types.js").Result} result @param {HTMLElement} verdict @param {boolean} reveal */
function counted(state, result, verdict, reveal) {
  const notes = h("div", { class: "stack" }, resultNotes([...result.notes, ...state.notes]));
  const count = countElement({
    ...result,
    rules: state.rules,
    sideNames: sideNames(state),
    faces: state.sides.map((seats) => seats.map((seat) => faceOf(state, seat))),
    first: sidesFrom(state)[0],
    target: state.target,
    reveal,
    onrevealed: () => {
      verdict.classList.remove("pending");
      if (!reveal || !isWonHere(state)) return;
      sound("win");
      vibrate("win");
    },
  });
  verdict.classList.toggle("pending", count.classList.contains("revealing"));
  const shuffle = shuffleReport(state, result);
  const failed = shuffle?.dataset.verdict?.startsWith("wrong");
  const leftovers = h("p", { class: "small muted" }, leftoversText(result.leftovers, state.names));
  return [
    failed && shuffle,
    verdict,
    count,
    notes.hasChildNodes() && notes,
    !result.counted_out && leftovers,
    !failed && shuffle,
  ];
}

/** @param {Session} session @param {AbortSignal} signal */
export function createEnding(session, signal) {
  const foot = h("div", { class: "dialog-foot stack" });
  const reopen = h("button", { class: "button big", onclick: () => open(false) }, t("ending.show"));
  const button = h("div", { class: "over-table", hidden: true }, reopen);
  /** @type {NamedState | null} */
  let current = null;
  /** @type {HTMLDialogElement | undefined} */
  let dialog;

  /** @param {boolean} reveal */
  function open(reveal) {
    const state = current;
    if (!state || signal.aborted) return;
    const { result, id } = state;
    const words = h("p", { class: "verdict" }, headline(state));
    const verdict = state.phase === "over" && !state.practice ? victoryElement(state, words) : words;
    closeDialogs();
    dialog = result
      ? openDialog(t("ending.title", { number: result.index + 1 }), counted(state, result, verdict, reveal))
      : openDialog(t("ending.over"), verdict, resultNotes(state.notes));
    const hand = state.hands_played;
    const online = state.seats.some(({ kind, local }) => kind === "human" && !local);
    const links = hand > 0 &&
      !state.club?.sealed && [
        h("a", { class: "button", href: `#/review/${id}/${hand}` }, t("games.review")),
        state.phase === "over" &&
          hand > 1 &&
          h("a", { class: "button", href: `#/report/${id}` }, t("coach.report.title")),
        h("a", { class: "button", href: `#/replay/${id}?hand=${hand}` }, t("games.replay")),
        iconButton(
          "share",
          t("share.hand"),
          attempt(async () =>
            shareHand(
              await recordOf(id),
              hand,
              state.seat,
              state.seats.map(({ level }) => level),
            ),
          ),
        ),
        iconButton(
          "download",
          t("games.record"),
          attempt(() => downloadRecord(id)),
        ),
      ];
    const say = online && iconButton("bubble", t("talk.say"), () => openPhrases(session));
    if (state.club) all(dialog, ".dialog-body")[0].prepend(...clubNotes(state.club));
    dialog.append(h("div", { class: "row ending-links" }, links, say), foot);
    all(foot, "button")[0]?.focus();
    dialog.classList.add("ending");
    dialog.setAttribute("aria-description", headline(state));
  }

  /** @param {NamedState | null} state Null while a hand is in play. @param {boolean} [reveal] */
  function update(state, reveal = false) {
    const fresh = state && (!current || (state.phase === "over" && current.phase !== "over"));
    const isUnsealed = dialog?.open && current?.club?.sealed && !state?.club?.sealed;
    current = state;
    if (!state) dialog?.close();
    // Closing gives the focus back to "Show the count", which is about to go.
    if (!state && button.contains(document.activeElement)) button.parentElement?.focus();
    button.hidden = !state;
    if (!state) return;
    refill(foot, bannerFor(session), wayOn(session, state));
    if (fresh) open(reveal && state.resigned === null);
    else if (isUnsealed) open(false);
  }

  return { button, update };
}
