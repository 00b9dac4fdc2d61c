/** Stepping through a game's finished hands with all cards open. */

import { openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { captionedButton, iconButton } from "../../kit/icons.js";
import { attempt, report } from "../../kit/notices.js";
import { go } from "../../kit/router.js";
import { download } from "../../kit/share.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { boardPath } from "../../parts/coach/board-link.js";
import { resultNotes } from "../../parts/game/headline.js";
import { createLog } from "../../parts/game/log.js";
import { shareHand } from "../../parts/records/hand-link.js";
import { recordSource } from "../../parts/records/record-source.js";
import { openSettings } from "../../parts/shell.js";
import { isUnfinished } from "../../store/games.js";
import { countElement, leftoversText } from "../../table/count/count.js";
import { stepper } from "../../table/playback/stepper.js";
import { sideNames } from "../../table/seats/names.js";
import { createTable } from "../../table/table.js";
import { openHand, openHandOrFirst, stateAt } from "./hands.js";

/**
 * @typedef {object} Replay
 * @property {import("./hands.js").RecordSource} source
 * @property {import("#api").Replay} game
 * @property {import("./hands.js").Viewpoint} viewpoint
 * @property {import("./hands.js").OpenedHand} hand The one on show.
 * @property {number} step
 * @property {AbortSignal} signal Aborts when the person leaves.
 * @property {AbortController} stepping Aborts when another hand is shown.
 * @property {ReturnType<typeof createTable>} table
 * @property {ReturnType<typeof createLog>} log
 * @property {HTMLElement} controls
 */

/** @param {Replay} replay @param {number} step */
function showStep(replay, step) {
  const { table, log, viewpoint, hand } = replay;
  const state = stateAt(viewpoint, hand, step);
  // Quick steps overtake the last one's animation.
  const animate = step === replay.step + 1 && !table.element.hasAttribute("data-moving");
  animate ? table.show(state) : table.render(state);
  log.update(state);
  replay.step = step;
}

/** @param {Replay} replay */
function showHand(replay) {
  const { source, hand, viewpoint } = replay;
  replay.stepping.abort();
  replay.stepping = new AbortController();
  const onchange = (/** @type {number} */ step) => showStep(replay, step);
  const { signal } = replay.stepping;
  fill(replay.controls, stepper({ count: hand.positions.length, onchange, signal }).element);
  showStep(replay, 0);
  source.show(`/replay/${source.id}`, hand.index + 1, { hand: hand.index + 1, seat: viewpoint.seat });
}

/** @param {Replay} replay */
function showCount({ game, hand, viewpoint }) {
  const isLast = hand.index === game.hands.length - 1;
  openDialog(
    t("ending.title", { number: hand.index + 1 }),
    countElement({
      ...hand,
      rules: game.rules,
      target: game.target,
      sideNames: sideNames(stateAt(viewpoint, hand, 0)),
      first: game.sides.findIndex((side) => side.includes(viewpoint.seat)),
    }),
    resultNotes([...hand.notes, ...(isLast && game.cut_short ? game.notes : []), ...game.handovers]),
    !hand.counted_out && h("p", { class: "small muted" }, leftoversText(hand.leftovers, viewpoint.names)),
  );
}

/** @param {Replay} replay */
function analyse({ source, game, hand, step }) {
  const index = Math.min(step, hand.history.length - 1);
  go(boardPath(source, game.rules, hand.positions[index], hand.index + 1, index));
}

/** @param {Replay} replay */
function handTools(replay) {
  const review = () => go(replay.source.link(`/review/${replay.source.id}/${replay.hand.index + 1}`));
  return [
    captionedButton("tally", t("replay.count"), () => showCount(replay)),
    captionedButton("chart", t("games.review"), review),
    captionedButton("bulb", t("coach.board.open"), () => analyse(replay)),
  ];
}

/** @param {Replay} replay */
function handPicker(replay) {
  async function change() {
    const number = picker.selectedIndex + 1;
    const { hand } = await openHand(replay.source.record, number, replay.signal);
    if (number !== picker.selectedIndex + 1) return;
    replay.hand = hand;
    showHand(replay);
  }
  /** @param {unknown} error */
  function stay(error) {
    picker.selectedIndex = replay.hand.index;
    report(error);
  }
  const picker = h(
    "select",
    { "aria-label": t("table.hand"), onchange: () => change().catch(stay) },
    replay.game.hands.map(({ index }) =>
      h("option", { value: index }, t("ending.title", { number: index + 1 })),
    ),
  );
  picker.selectedIndex = replay.hand.index;
  return picker;
}

/** @param {Replay} replay */
function openMenu({ source: { id, game, record }, hand, viewpoint, log }) {
  const share = attempt(() => shareHand(record, hand.index + 1, viewpoint.seat, game?.levels));
  openDialog(
    t("nav.menu"),
    h(
      "div",
      { class: "tiles compact" },
      tile("/", "home", t("nav.home")),
      tile("/games", "chart", t("games.title")),
      game && isUnfinished(game) && tile(`/table/${id}`, "cards", t("replay.resume")),
      tile(() => openDialog(t("game.log"), log.copy()), "list", t("game.log")),
      tile(openSettings, "settings", t("settings.title")),
      tile(share, "share", t("share.hand")),
      tile(() => download(`cassino-${id}.txt`, record), "download", t("games.download")),
    ),
  );
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params, query, signal }) {
  const source = await recordSource(params.id, query, signal);
  const { game, hand } = await openHandOrFirst(source.record, source.hand(query.get("hand")), signal);
  const { sides, target, rules } = game;
  const names = source.names(game.names);
  const viewpoint = { seat: source.seat(names.length), names, levels: source.game?.levels, sides, target };
  const [table, log, controls] = [createTable({ signal, rules }), createLog(), h("div")];
  const stepping = new AbortController();
  /** @type {Replay} */
  const replay = { source, game, viewpoint, hand, step: 0, signal, stepping, table, log, controls };
  signal.addEventListener("abort", () => replay.stepping.abort());
  fill(table.handTools, handTools(replay));
  fill(
    table.tools,
    handPicker(replay),
    iconButton("menu", t("nav.menu"), () => openMenu(replay)),
  );
  document.body.dataset.layout = "bare";
  fill(
    root,
    h("h1", { class: "visually-hidden" }, t("games.replay")),
    h("div", { class: "game" }, table.element, h("div", { class: "game-side" }, log.element)),
    controls,
  );
  showHand(replay);
}
