/** Stepping through a game's finished hands with all cards open. */

import { openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { captionedButton, iconButton } from "../../kit/icons.js";
import { attempt } from "../../kit/notices.js";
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
import { api } from "../../transport/api.js";

/** @typedef {import("#api").ReplayedHand} FinishedHand */

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params, query, signal }) {
  const source = await recordSource(params.id, query, signal);
  const { id, game, record } = source;
  const replay = await api("/api/replay", { body: { record }, signal });
  if (replay.hands.length === 0) throw new Error(t("coach.review.no_record"));
  const { sides, target, rules } = replay;
  const names = source.names(replay.names);
  const seat = source.seat(names.length);
  const table = createTable({ signal, rules });
  const log = createLog();
  const controls = h("div");
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());

  /** @param {FinishedHand} hand @param {number} step @returns {import("../../types.js").TableState} */
  function stateAt({ positions, history, dealer, index, totals, scores, leftovers, opening_notes }, step) {
    const { hands, table, builds, stock, turn, covered } = positions[step];
    const over = step === history.length;
    return {
      seat,
      names,
      levels: game?.levels,
      sides,
      target,
      dealer,
      hands,
      table,
      builds,
      covered,
      notes: opening_notes,
      hand: hands[seat],
      hand_index: index,
      turn: over ? null : turn,
      hand_counts: hands.map((cards) => cards.length),
      stock_count: stock.length,
      history: history.slice(0, step),
      totals: totals.map((total, side) => total - (over ? 0 : scores[side].total)),
      result: over ? { leftovers } : null,
    };
  }

  /** @param {FinishedHand} hand */
  function open(hand) {
    life.abort();
    life = new AbortController();
    const number = hand.index + 1;
    let at = 0;
    /** @param {number} step */
    const onchange = (step) => {
      const state = stateAt(hand, step);
      // Quick steps overtake the last one's animation.
      const animate = step === at + 1 && !table.element.hasAttribute("data-moving");
      animate ? table.show(state) : table.render(state);
      log.update(state);
      at = step;
    };
    const showCount = () =>
      openDialog(
        t("ending.title", { number }),
        countElement({
          ...hand,
          rules,
          target,
          sideNames: sideNames(stateAt(hand, 0)),
          first: sides.findIndex((side) => side.includes(seat)),
        }),
        resultNotes([
          ...hand.notes,
          ...(hand === replay.hands.at(-1) && replay.cut_short ? replay.notes : []),
          ...replay.handovers,
        ]),
        !hand.counted_out && h("p", { class: "small muted" }, leftoversText(hand.leftovers, names)),
      );
    const analyse = () => {
      const index = Math.min(at, hand.history.length - 1);
      go(boardPath(source, rules, hand.positions[index], number, index));
    };
    fill(
      table.handTools,
      captionedButton("tally", t("replay.count"), showCount),
      captionedButton("chart", t("games.review"), () => go(source.link(`/review/${id}/${number}`))),
      captionedButton("bulb", t("coach.board.open"), analyse),
    );
    fill(controls, stepper({ count: hand.positions.length, onchange, signal: life.signal }).element);
    onchange(0);
    picker.value = String(hand.index);
    source.show(`/replay/${id}`, number, { hand: number, seat });
  }

  const picker = h(
    "select",
    { "aria-label": t("table.hand"), onchange: () => open(replay.hands[Number(picker.value)]) },
    replay.hands.map(({ index }) => h("option", { value: index }, t("ending.title", { number: index + 1 }))),
  );
  const openMenu = () =>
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
        tile(
          attempt(() => shareHand(record, Number(picker.value) + 1, seat, game?.levels)),
          "share",
          t("share.hand"),
        ),
        tile(() => download(`cassino-${id}.txt`, record), "download", t("games.download")),
      ),
    );
  fill(table.tools, picker, iconButton("menu", t("nav.menu"), openMenu));
  document.body.dataset.layout = "bare";
  const side = h("div", { class: "game-side" }, log.element);
  fill(
    root,
    h("h1", { class: "visually-hidden" }, t("games.replay")),
    h("div", { class: "game" }, table.element, side),
    controls,
  );
  open(replay.hands[source.hand(query.get("hand")) - 1] ?? replay.hands[0]);
}
