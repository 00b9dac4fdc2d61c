/** "Is this legal?": the cards of a real table, and the referee's ruling on them. The address holds it all. */

import { openDialog } from "../../kit/dialog.js";
import { fill, h, refill } from "../../kit/dom.js";
import { isAbort, messageOf, report } from "../../kit/notices.js";
import { linkTo, replacePath } from "../../kit/router.js";
import { shareBox } from "../../kit/share.js";
import { t } from "../../kit/words.js";
import { createBoard } from "../../parts/coach/board.js";
import { rulesInForce, under } from "../../parts/learn/course.js";
import { latestOnly } from "../../parts/learn/latest.js";
import { layoutText } from "../../parts/learn/layout.js";
import { rulesBar } from "../../parts/learn/rules-bar.js";
import { recordSource } from "../../parts/records/record-source.js";
import { sentence } from "../../table/cards/sentence.js";
import { server } from "../../transport/server.js";
import { action, places } from "./cards.js";
import { rulingPanel } from "./ruling.js";

/** @typedef {import("../../parts/learn/layout.js").Layout} Layout */
/** @typedef {import("../../parts/learn/layout.js").Picked} Picked */

const EXAMPLE = { hand: "3C 5D 9S", table: "9H KD [8: 2H 6S @1]", move: "3C+5D takes [8]" };

/** @type {import("#api").Findings} */
const EMPTY = {
  hand: [],
  table: [],
  builds: [],
  picked: { cards: [], loose: [], builds: [] },
  readings: [],
  ruling: null,
  moves: [],
  more_moves: false,
  warnings: [],
};

/**
 * @typedef {object} Screen
 * @property {import("../../types.js").RulesChoice} rules
 * @property {import("#api").Findings} shown
 * @property {{cards: string, spot: import("#api").Spot} | null} recorded A move of a record, and the address of its cards.
 * @property {URLSearchParams} query
 * @property {ReturnType<typeof latestOnly>} ask
 * @property {ReturnType<typeof createBoard>} board
 * @property {Record<"cards" | "readings" | "answer" | "moveList" | "tools", HTMLElement>} parts
 */

/** @param {Screen} screen */
const cardsPath = ({ rules, shown }) => under("/legal", rules, layoutText(shown));

/** The move of a record, for as long as its cards and rules are as they were. @param {Screen} screen */
const recordedSpot = (screen) => (screen.recorded?.cards === cardsPath(screen) ? screen.recorded.spot : null);

/** @param {Screen} screen */
function pathOf(screen) {
  const { rules, shown, query } = screen;
  return under("/legal", rules, {
    ...(recordedSpot(screen) && Object.fromEntries(query)),
    ...layoutText(shown),
    ...(shown.ruling?.move && { move: shown.ruling.move }),
  });
}

/** @param {Screen} screen @param {{hand: string, table: string, move?: string, picked?: Picked}} question */
async function consult(screen, question) {
  screen.shown = await screen.ask("/api/learn/ruling", { ...screen.rules, ...question });
  replacePath(pathOf(screen));
  draw(screen);
}

/** @param {Screen} screen @param {unknown} error */
function refuse({ parts }, error) {
  if (!isAbort(error)) fill(parts.answer, h("p", { class: "note bad" }, messageOf(error)));
}

/** @param {Screen} screen @param {string} move */
function judge(screen, move) {
  consult(screen, { ...layoutText(screen.shown), move }).then(
    () => screen.parts.answer.scrollIntoView({ block: "nearest" }),
    (error) => refuse(screen, error),
  );
}

/** @param {Screen} screen @param {Partial<Picked>} change */
function pick(screen, change) {
  const picked = { ...screen.shown.picked, ...change };
  screen.shown = { ...screen.shown, picked, readings: [], ruling: null };
  draw(screen);
  consult(screen, { ...layoutText(screen.shown), picked }).catch((error) => refuse(screen, error));
}

/** @param {Screen} screen @param {Screen["rules"]} rules */
function changeRules(screen, rules) {
  const { ruling, picked } = screen.shown;
  screen.rules = rules;
  consult(screen, { ...layoutText(screen.shown), move: ruling?.move ?? "", picked }).catch((error) => {
    screen.shown = { ...screen.shown, readings: [], ruling: null, moves: [] };
    if (!isAbort(error)) draw(screen);
    refuse(screen, error);
  });
}

/** @param {Screen} screen */
function readings(screen) {
  const { hand, readings, ruling } = screen.shown;
  if (!readings.length) return h("p", { class: "muted" }, t(hand.length ? "legal.now_pick" : "legal.begin"));
  const buttons = readings.map(({ move, text }) => {
    const state = { "aria-pressed": move === ruling?.move, "data-key": move };
    return h("button", { ...state, class: "button legal-reading", onclick: () => judge(screen, move) }, text);
  });
  return h("div", { class: "row" }, h("span", null, t("legal.may_i")), buttons);
}

/** @param {Screen} screen */
function drawMoves(screen) {
  const { hand, moves, more_moves } = screen.shown;
  const [summary, list] = screen.parts.moveList.children;
  screen.parts.moveList.hidden = !hand.length;
  fill(summary, t(more_moves ? "legal.first_moves" : "legal.all_moves", { count: moves.length }));
  const buttons = moves.map(({ move, text }) => {
    const attributes = { class: "button quiet", "data-key": move, onclick: () => judge(screen, move) };
    return h("button", attributes, h("span", null, sentence(text)));
  });
  refill(list, buttons);
}

/** @param {Screen} screen */
function tools(screen) {
  const { hand, table, builds } = screen.shown;
  if (hand.length + table.length + builds.length === 0) {
    return action("clear", t("legal.example"), () => consult(screen, EXAMPLE).catch(report));
  }
  const link = linkTo(pathOf(screen), server.share_url ?? location.origin);
  const share = () => openDialog(t("legal.link"), shareBox(link, t("legal.link")));
  const clear = () => consult(screen, { hand: "", table: "" }).catch(report);
  return [
    action("share", t("legal.share"), share, "share"),
    action("clear", t("legal.clear"), clear, "trash"),
  ];
}

/** @param {Screen} screen */
function draw(screen) {
  const { shown, rules, parts, board } = screen;
  const lay = (/** @type {Layout} */ layout) => consult(screen, layoutText(layout));
  refill(parts.cards, places({ shown, lay, pick: (change) => pick(screen, change) }));
  refill(parts.readings, readings(screen));
  const warnings = shown.warnings.map((text) => h("p", { class: "note" }, sentence(text)));
  fill(parts.answer, warnings, shown.ruling && rulingPanel(shown.ruling));
  const spot = recordedSpot(screen) ?? { layout: { ...rules, ...layoutText(shown) } };
  board.update(shown.hand.length ? spot : null);
  drawMoves(screen);
  refill(parts.tools, tools(screen));
}

/** A link whose move is damaged still shows its cards. @param {Screen} screen */
async function layLinked(screen) {
  const { query } = screen;
  const linked = { hand: query.get("hand") ?? "", table: query.get("table") ?? "" };
  if (!linked.hand && !linked.table) return;
  await consult(screen, { ...linked, move: query.get("move") ?? "" }).catch((error) =>
    consult(screen, linked).then(
      () => refuse(screen, error),
      (worse) => refuse(screen, worse),
    ),
  );
}

/** @param {Screen} screen @param {AbortSignal} signal */
async function analyseRecorded(screen, signal) {
  const { query } = screen;
  // Without its record, a position is still analysed as if it had been typed.
  const source = await recordSource(query.get("from") ?? "", query, signal).catch(() => null);
  signal.throwIfAborted();
  const spot = source && {
    record: source.record,
    hand: source.hand(query.get("number")),
    index: Number(query.get("index")),
  };
  screen.recorded = spot && { cards: cardsPath(screen), spot };
  replacePath(pathOf(screen));
  draw(screen);
  screen.board.analyse();
}

/** @param {import("../../kit/router.js").Page} visit */
export async function render({ root, query, signal }) {
  const parts = {
    cards: h("div", { class: "felt legal-cards" }),
    readings: h("div", { class: "stack" }),
    answer: h("div", { class: "stack", role: "status" }),
    moveList: h("details", { class: "legal-moves" }, h("summary"), h("div", { class: "stack" })),
    tools: h("div", { class: "row" }),
  };
  const [rules, board] = [await rulesInForce(query), createBoard(signal)];
  /** @type {Screen} */
  const screen = { rules, shown: EMPTY, recorded: null, query, ask: latestOnly(signal), board, parts };
  const bar = await rulesBar(rules, (chosen) => changeRules(screen, chosen));
  draw(screen);
  await layLinked(screen);
  const column = [parts.cards, parts.readings, parts.answer, board.element, parts.moveList, bar, parts.tools];
  fill(root, h("h1", null, t("legal.title")), h("div", { class: "stack" }, column));
  if (query.has("from")) await analyseRecorded(screen, signal);
}
