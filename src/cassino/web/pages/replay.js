/** Stepping through a game's finished hands with all cards open. */

import { createLog } from "../game/log.js";
import { downloadRecord } from "../game/menu.js";
import { displayNames } from "../game/naming.js";
import { api } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { findGame, recordOf } from "../lib/games.js";
import { captionedButton, iconButton } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { go, replacePath } from "../lib/router.js";
import { t } from "../lib/words.js";
import { countElement, leftoversText } from "../table/count.js";
import { sideNames } from "../table/names.js";
import { stepper } from "../table/stepper.js";
import { createTable } from "../table/table.js";
import { isUnfinished } from "./game-list.js";
import { openSettings, tile } from "./shell.js";

/** @typedef {import("#api").ReplayedHand} FinishedHand */

/** @param {import("../lib/types.js").Page} page */
export async function render({ root, params: { id }, query, signal }) {
  const game = findGame(id);
  if (!game) throw new Error(t("game.not_yours"));
  const replay = await api("/api/replay", { body: { record: await recordOf(id) }, signal });
  const { seat } = game;
  const { sides, target, rules } = replay;
  const names = displayNames(
    game.names.length ? game.names : replay.names,
    game.levels,
    game.tokens ? null : seat,
  );
  const table = createTable({ signal, rules });
  const log = createLog();
  const controls = h("div");
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());

  /** @param {FinishedHand} hand @param {number} step @returns {import("../lib/types.js").TableState} */
  function stateAt({ positions, history, dealer, index, totals, scores, leftovers }, step) {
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
        h("p", { class: "small muted" }, leftoversText(hand.leftovers, names)),
      );
    fill(
      table.handTools,
      captionedButton("tally", t("replay.count"), showCount),
      captionedButton("chart", t("games.review"), () => go(`/review/${id}/${number}`)),
    );
    fill(controls, stepper({ count: hand.positions.length, onchange, signal: life.signal }).element);
    onchange(0);
    picker.value = String(hand.index);
    replacePath(`/replay/${id}?hand=${number}`);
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
        isUnfinished(game) && tile(`/table/${id}`, "cards", t("replay.resume")),
        tile(() => openDialog(t("game.log"), log.copy()), "list", t("game.log")),
        tile(openSettings, "settings", t("settings.title")),
        tile(
          attempt(() => downloadRecord(id)),
          "download",
          t("games.download"),
        ),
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
  open(replay.hands[Number(query.get("hand")) - 1] ?? replay.hands[0]);
}
