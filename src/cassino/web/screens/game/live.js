/** A game in play: feeds the table its states in order, and puts round it what a real game needs. */

import { closeDialogs, openDialog } from "../../kit/dialog.js";
import { all, fill, h, set } from "../../kit/dom.js";
import { captionedButton, iconButton } from "../../kit/icons.js";
import { attempt, report } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { createLog } from "../../parts/game/log.js";
import { createStanding } from "../../parts/game/standing.js";
import { pause } from "../../table/playback/motion.js";
import { sound } from "../../table/playback/sound.js";
import { shortName } from "../../table/seats/names.js";
import { seatNames } from "../../table/seats/naming.js";
import { createTable } from "../../table/table.js";
import { createBanners } from "./banners.js";
import { createClock } from "./clock.js";
import { createCoachSlot } from "./coach-slot.js";
import { createEnding } from "./ending/ending.js";
import { openGameMenu } from "./menu.js";
import { listenToTalk, openPhrases } from "./talk.js";

/** @typedef {import("../../types.js").GameState} GameState */

const COVER_MS = 1500;
/** A move that is answered sooner needs no word. */
const SENDING_MS = 500;

/** The word beside a seat's name. A table of four has no room for levels. @param {import("../../types.js").Seat} seat @param {number} players */
function tagOf({ stand_in, resigned, away, level, local }, players) {
  if (level) return players < 4 ? t(`level.${level}`) : null;
  if (resigned) return t("resign.tag");
  if (stand_in) return t("game.computer_plays");
  return away && !local ? t("game.away") : null;
}

/**
 * Draws the game, and answers with a function that brings it up to date.
 * @param {HTMLElement} root
 * @param {import("./session.js").Session} session
 * @param {AbortSignal} signal
 */
export function liveGame(root, session, signal) {
  const { tokens, deal } = session.game;
  /** On a shared device, the seat whose player has said that they hold it. @type {number | null} */
  let holder = null;
  /** @type {GameState | undefined} */
  let shown;
  let presenting = Promise.resolve();

  const table = createTable({
    signal,
    options: (selection) => session.ask("/options", selection),
    async play(move) {
      const slow = setTimeout(() => table.say(t("game.sending")), SENDING_MS);
      await session.play(move).finally(() => clearTimeout(slow));
      await presenting;
    },
  });
  const log = createLog();
  const standing = createStanding(signal);
  const banners = createBanners(session);
  const coach = createCoachSlot(session, table, signal);
  const ending = createEnding(session, signal);
  const cover = h("div", { class: "over-table", hidden: true });
  const undo = captionedButton(
    "undo",
    t("game.undo"),
    attempt(async () => {
      if (!shown?.can_undo) return;
      await session.act("/undo", { version: session.state.version });
      await presenting;
      table.say(t("game.undone"));
    }),
  );
  set(undo, { "data-once": true });
  const hint = captionedButton("bulb", t("game.hint"), attempt(coach.toggle));
  const logButton = iconButton("list", t("game.log"), () => openDialog(t("game.log"), log.copy()));
  logButton.classList.add("log-button");
  fill(table.handTools, undo, hint);
  const talk = iconButton("bubble", t("talk.say"), () => openPhrases(session));
  talk.classList.add("talk-button");
  const hear = listenToTalk(session);
  let { status } = session;
  fill(
    table.tools,
    createClock(session, signal),
    talk,
    logButton,
    iconButton("menu", t("nav.menu"), () => openGameMenu(session, () => forTable(shown ?? session.state))),
  );
  table.element.append(cover, ending.button);
  table.element.querySelector(".table-grid")?.append(banners.element);
  const side = h("div", { class: "game-side" }, coach.element, standing.element, log.element);
  document.body.dataset.layout = "bare";
  fill(
    root,
    h("h1", { class: "visually-hidden" }, t("game.title")),
    h("div", { class: "game" }, table.element, side),
  );
  document.title = t("app.name");
  table.element.focus();
  signal.addEventListener("abort", closeDialogs);

  /** The seat that the device must be handed to, if any. @param {GameState} state */
  const awaited = ({ turn, seats }) =>
    turn !== null && !seats[turn].resigned && tokens?.[turn] && turn !== holder ? turn : null;

  /** @param {GameState} state */
  function forTable(state) {
    const tags = state.seats.map((seat) => tagOf(seat, state.seats.length));
    const concealed = Boolean(tokens) && (holder !== state.seat || awaited(state) !== null);
    return {
      ...state,
      names: seatNames(state),
      levels: state.seats.map(({ level }) => level),
      tags,
      notes: [...(state.phase === "over" ? [] : state.notes), ...(state.watched ? [t("watch.watched")] : [])],
      concealed,
    };
  }

  /** @param {GameState} state */
  function drawCover(state) {
    const seat = awaited(state);
    if (seat !== null) holder = null;
    const wasHidden = cover.hidden;
    cover.hidden = seat === null;
    if (seat === null || !wasHidden) return;
    const name = shortName(state.seats[seat].name);
    const reveal = attempt(async () => {
      await session.sitAs(seat);
      await presenting;
      holder = seat;
      shown = undefined;
      await update();
      all(table.element, ".hand button")[0]?.focus();
    });
    const button = h("button", { class: "button big", onclick: reveal }, t("game.show_cards", { name }));
    const words = h("p", { role: "status", tabindex: -1 }, t("game.pass_to", { name }));
    fill(cover, words, button);
    // A second Enter from the player who has just moved must not lift the cover.
    words.focus();
    setTimeout(() => document.activeElement === words && button.focus(), COVER_MS);
  }

  async function present() {
    const { state } = session;
    if (state === shown || signal.aborted) return;
    const before = shown;
    const ended = Boolean(state.result) || state.phase === "over";
    if (!ended || before?.hand_index !== state.hand_index) {
      ending.update(null);
      if (before?.hand_index !== state.hand_index && before) holder = null;
    }
    const view = forTable(state);
    // A hand that has only just begun is seen being dealt, and its first moves played.
    const begun =
      state.history.length < state.seats.length && !state.history.some(({ seat }) => seat === state.seat);
    if (!table.element.dataset.players && begun)
      table.render({ ...view, hand_index: null, hand: [], table: [], builds: [] });
    await table.show(view);
    if (signal.aborted) return;
    shown = state;
    log.update(view);
    standing.update(view);
    undo.hidden = Boolean(deal) || state.seats.filter(({ kind }) => kind === "human").length > 1;
    set(undo, { "aria-disabled": !state.can_undo });
    hint.hidden = Boolean(deal) || !state.hints || view.concealed || state.phase !== "playing";
    coach.update(view.concealed ? null : state);
    drawCover(state);
    if (state.result && before && !before.result) await pause(500);
    ending.update(ended ? { ...view, notes: state.notes } : null, Boolean(before));
    const people = state.seats.some(({ kind, local }) => kind === "human" && !local);
    talk.hidden = !people;
    const yours = state.turn === state.seat;
    if (yours && people && before && before.turn !== state.seat) sound("turn");
    document.title = yours ? `${t("table.your_turn")} · ${t("app.name")}` : t("app.name");
  }

  function update() {
    banners.update();
    hear();
    // An error from when the connection was down is no longer true.
    if (status === "lost" && session.status === "live") table.say("");
    ({ status } = session);
    presenting = presenting.then(present).catch(report);
    return presenting;
  }

  return update;
}
