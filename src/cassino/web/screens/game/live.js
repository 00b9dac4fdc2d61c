/** A game in play: feeds the table its states in order, and puts round it what a real game needs. */

import { closeDialogs, confirmed } from "../../kit/dialog.js";
import { all, fill, h, set } from "../../kit/dom.js";
import { captionedButton, iconButton } from "../../kit/icons.js";
import { attempt, report } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { createClock } from "../../parts/game/clock.js";
import { withLabels } from "../../parts/game/labels.js";
import { createLog } from "../../parts/game/log.js";
import { listenToTalk } from "../../parts/game/remarks.js";
import { createStanding } from "../../parts/game/standing.js";
import { findGame } from "../../store/games.js";
import { pause } from "../../table/playback/motion.js";
import { sound } from "../../table/playback/sound.js";
import { vibrate } from "../../table/playback/vibration.js";
import { createTable } from "../../table/table.js";
import { createBanners } from "./banners.js";
import { createCoachSlot } from "./coach-slot.js";
import { createCover } from "./cover.js";
import { deliveryMark, deliveryTrouble } from "./delivery.js";
import { openGameMenu } from "./menu.js";
import { sendMove } from "./sending.js";
import { openPhrases } from "./talk.js";

/** @typedef {import("../../types.js").GameState} GameState */
/** @typedef {import("./session.js").Session} Session */
/**
 * @typedef {object} Game The screen's parts, and how far it has got in showing the session's states.
 * @property {Session} session
 * @property {import("../../table/table.js").Table} table
 * @property {ReturnType<typeof createLog>} log
 * @property {ReturnType<typeof createStanding>} standing
 * @property {ReturnType<typeof createBanners>} banners
 * @property {ReturnType<typeof createCoachSlot>} coach
 * @property {ReturnType<typeof import("./ending/ending.js").createEnding> | undefined} ending From the first hand that ends.
 * @property {ReturnType<typeof createCover>} cover
 * @property {ReturnType<typeof listenToTalk>} hear
 * @property {Record<"undo" | "hint" | "talk", HTMLElement>} buttons
 * @property {Session["status"]} status
 * @property {string | null} trouble
 * @property {GameState | undefined} shown
 * @property {Promise<void>} presenting Ends when every state so far has been acted out.
 */

/** A move that is answered sooner needs no word. */
const SENDING_MS = 500;

/** The count is fetched in a lull once play is under way, so that neither the deal nor a move waits for it. */
const loadEnding = () => import("./ending/ending.js");

/** Draws the game, and answers with a function that brings it up to date. @param {HTMLElement} root @param {Session} session */
export function liveGame(root, session) {
  const { signal } = session;
  const table = createTable({
    signal,
    options: (selection) => session.ask("/options", selection),
    play: (move) => play(game, move),
  });
  /** @type {Game} */
  const game = {
    session,
    table,
    log: createLog(),
    standing: createStanding(signal),
    banners: createBanners(session),
    coach: createCoachSlot(session, table, signal),
    ending: undefined,
    cover: createCover((seat) => liftCover(game, seat)),
    hear: listenToTalk(session.state),
    buttons: {
      undo: captionedButton(
        "undo",
        t("game.undo"),
        attempt(() => undo(game)),
      ),
      hint: captionedButton(
        "bulb",
        t("game.hint"),
        attempt(() => hint(game)),
      ),
      talk: iconButton("bubble", t("talk.say"), () => openPhrases(session)),
    },
    status: session.status,
    trouble: null,
    shown: undefined,
    presenting: Promise.resolve(),
  };
  layOut(root, game);
  signal.addEventListener("abort", closeDialogs);
  return () => update(game);
}

/** @param {HTMLElement} root @param {Game} game */
function layOut(root, game) {
  const { session, table, buttons, log } = game;
  const openMenu = () => openGameMenu(session, () => viewOf(game, game.shown ?? session.state));
  set(buttons.undo, { "data-once": true });
  buttons.talk.classList.add("talk-button");
  fill(table.handTools, deliveryMark(session), buttons.undo, buttons.hint);
  fill(
    table.tools,
    createClock(() => session.state, session.signal),
    buttons.talk,
    log.button,
    iconButton("menu", t("nav.menu"), openMenu),
  );
  table.element.append(game.cover.element);
  table.element.querySelector(".table-grid")?.append(game.banners.element);
  const side = h("div", { class: "game-side" }, game.coach.element, game.standing.element, log.element);
  document.body.dataset.layout = "bare";
  fill(
    root,
    h("h1", { class: "visually-hidden" }, t("game.title")),
    h("div", { class: "game" }, table.element, side),
  );
  document.title = t("app.name");
  table.element.focus();
}

/** @param {Game} game @param {string} move */
async function play(game, move) {
  if (!(await game.coach.approves(move))) return;
  const slow = setTimeout(() => game.table.say(t("game.sending")), SENDING_MS);
  await sendMove(game.session, move).finally(() => clearTimeout(slow));
  await game.presenting;
}

/** Before the first hint or undo of a rated game or a club's, the person is told that it will stop counting. @param {Session} session @param {string} warning @param {string} yesLabel */
async function mayBeAided({ state }, warning, yesLabel) {
  const stillCounts = (state.rated || state.club) && !state.aided && !findGame(state.id)?.hinted;
  return !stillCounts || confirmed(warning, yesLabel);
}

/** @param {Game} game */
async function undo(game) {
  const { session } = game;
  if (!game.shown?.can_undo || !(await mayBeAided(session, t("rated.undo"), t("rated.take_back")))) return;
  await session.act("/undo", { version: session.state.version });
  await game.presenting;
  game.table.say(t("game.undone"));
}

/** @param {Game} game */
async function hint(game) {
  const warning = game.session.state.club ? t("club.hint_warning") : t("rated.hint");
  if (await mayBeAided(game.session, warning, t("rated.take_hint"))) await game.coach.toggle();
}

/** @param {Game} game @param {number} seat */
async function liftCover(game, seat) {
  await game.session.sitAs(seat);
  await game.presenting;
  game.cover.handTo(game.session.state);
  game.shown = undefined;
  await update(game);
  all(game.table.element, ".hand button")[0]?.focus();
}

/** @param {Game} game @param {GameState} state */
function viewOf({ cover }, state) {
  return {
    ...withLabels(state),
    notes: [...(state.phase === "over" ? [] : state.notes), ...(state.watched ? [t("watch.watched")] : [])],
    concealed: cover.conceals(state),
  };
}

/** @param {Game} game */
function update(game) {
  const { session } = game;
  game.banners.update();
  // The count's dialog has the banner too, and is drawn with a state.
  if (game.shown && game.trouble !== deliveryTrouble(session)) game.shown = { ...game.shown };
  game.trouble = deliveryTrouble(session);
  game.hear(session.state);
  // An error from when the connection was down is no longer true.
  if (game.status === "lost" && session.status === "live") game.table.say("");
  game.status = session.status;
  game.presenting = game.presenting.then(() => present(game)).catch(report);
  return game.presenting;
}

/** Acts out what has happened since the state last shown. @param {Game} game */
async function present(game) {
  const { session, table, shown: before } = game;
  const { state, signal } = session;
  if (state === before || signal.aborted) return;
  const ended = Boolean(state.result) || state.phase === "over";
  if (!ended || before?.hand_index !== state.hand_index) game.ending?.update(null);
  const view = viewOf(game, state);
  if (!table.element.dataset.players && hasJustBegun(state))
    table.render({ ...view, hand_index: null, hand: [], table: [], builds: [] });
  if (view.concealed) game.coach.update(null);
  await table.show(view);
  if (signal.aborted) return;
  game.shown = state;
  drawAroundTable(game, state, view);
  if (state.history.some(({ seat }) => seat === state.seat)) loadEnding().catch(() => {});
  if (state.result && before && !before.result) await pause(500);
  if (ended && !game.ending) {
    game.ending = (await loadEnding()).createEnding(session, signal);
    table.element.append(game.ending.button);
  }
  game.ending?.update(ended ? { ...view, notes: state.notes } : null, Boolean(before));
  signalTurn(state, before);
}

/** Such a hand is seen being dealt, and its first moves played. @param {GameState} state */
function hasJustBegun({ history, seats, seat }) {
  return history.length < seats.length && !history.some((play) => play.seat === seat);
}

/** @param {Game} game @param {GameState} state @param {ReturnType<typeof viewOf>} view */
function drawAroundTable(game, state, view) {
  const { undo, hint, talk } = game.buttons;
  const isSetDeal = Boolean(game.session.game.deal);
  game.log.update(view);
  game.standing.update(view);
  undo.hidden = isSetDeal || state.seats.filter(({ kind }) => kind === "human").length > 1;
  set(undo, { "aria-disabled": !state.can_undo });
  hint.hidden = isSetDeal || !state.hints || view.concealed || state.phase !== "playing";
  talk.hidden = !isOnline(state);
  game.coach.update(view.concealed ? null : state);
  game.cover.update(state);
}

/** @param {GameState} state */
const isOnline = ({ seats }) => seats.some(({ kind, local }) => kind === "human" && !local);

/** @param {GameState} state */
const isOurTurn = ({ turn, seats }) => turn !== null && seats[turn].local && !seats[turn].stand_in;

/** @param {GameState} state @param {GameState | undefined} before */
function signalTurn(state, before) {
  if (isOurTurn(state) && isOnline(state) && before && !isOurTurn(before)) {
    sound("turn");
    vibrate("turn");
  }
  document.title = isOurTurn(state) ? `${t("table.your_turn")} · ${t("app.name")}` : t("app.name");
}
