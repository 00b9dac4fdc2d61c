/** The scorekeeper. The browser keeps the counts; the referee checks and scores them. */

import { closeDialogs, confirmed, openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt, messageOf, toast } from "../../kit/notices.js";
import { replacePath } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { sendButtons } from "../../parts/club/send-sheet.js";
import { rulesInForce } from "../../parts/learn/course.js";
import { lastRules, rulesName, rulesToText } from "../../parts/rules/rules.js";
import { randomHex } from "../../store/pledges.js";
import { finishedSheets } from "../../store/sheets.js";
import { stored } from "../../store/storage.js";
import { api } from "../../transport/api.js";
import { entryForm } from "./entry.js";
import { historyPanel, noteInHistory } from "./history.js";
import { handPanel, totalsBoard } from "./scores.js";
import { setupForm } from "./setup.js";

/** @typedef {import("../../store/sheets.js").Entry} Entry */
/** @typedef {import("../../store/sheets.js").Sheet & {id?: string}} Sheet It gets its `id` when first added up. */
/** @typedef {import("../../types.js").RulesChoice} RulesChoice */
/** @typedef {import("#api").SheetStanding} Standing */
/**
 * @typedef {object} Screen
 * @property {HTMLElement} body
 * @property {HTMLElement} history
 * @property {AbortSignal} signal
 * @property {RulesChoice | null} linked The rules that the address names, until a sheet takes them.
 * @property {string} [shown] The id of the sheet whose score is on the screen.
 */

const saved = stored("scorekeeper", 1, /** @type {Sheet | null} */ (null));
const draft = stored("scorekeeper-draft", 1, /** @type {Entry[]} */ ([]));

/** @param {Screen} screen */
const drawHistory = ({ history, shown }) => fill(history, historyPanel(shown));

/** Adds a sheet up and stores it, but only if the referee accepts it. @param {Screen} screen @param {Sheet} given */
async function accepted({ signal }, { id = randomHex(), ...sheet }) {
  /** @type {Standing} */
  const standing = await api("/api/learn/score", { body: sheet, signal });
  if (!saved.set({ ...sheet, id })) toast(t("keeper.not_saved"));
  noteInHistory(id, sheet, standing);
  return { sheet: { ...sheet, id }, standing };
}

/** @param {Screen} screen @param {Sheet} changed @param {boolean} [entered] The draft has gone into it. */
async function keep(screen, changed, entered = false) {
  const { sheet, standing } = await accepted(screen, changed);
  if (entered) draft.set([]);
  if (screen.linked) replacePath("/score");
  screen.linked = null;
  closeDialogs();
  show(screen, sheet, standing);
  /** @type {HTMLElement} */ (screen.body.firstElementChild).focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {Screen} screen @param {Sheet | null} previous @param {boolean} [carryOn] Changes its terms but keeps its hands. */
async function setUp(screen, previous, carryOn = false) {
  const rules = screen.linked ?? previous ?? lastRules();
  const form = await setupForm(previous, rules, t(carryOn ? "keeper.save" : "keeper.start"), (sheet) =>
    carryOn && previous
      ? keep(screen, { ...sheet, id: previous.id, entries: previous.entries })
      : keep(screen, sheet, true),
  );
  const back = previous && button(t("keeper.back"), () => keep(screen, previous));
  fill(screen.body, form, back);
  screen.shown = undefined;
  drawHistory(screen);
  if (previous) form.querySelector("input")?.focus();
}

/** @param {import("../../kit/dom.js").Child} label @param {() => unknown} action */
function button(label, action, kind = "") {
  return h("button", { class: `button ${kind}`, onclick: attempt(async () => action()) }, label);
}

/** @param {Screen} screen @param {Sheet} sheet @param {Standing} standing @param {number} index */
function handActions(screen, sheet, standing, index) {
  const number = index + 1;
  /** @param {Entry[][]} replacement */
  const replace = (...replacement) => {
    const entries = sheet.entries.flatMap((hand, at) => (at === index ? replacement : [hand]));
    return keep(screen, { ...sheet, entries });
  };
  const correct = () =>
    openDialog(
      t("keeper.correct_hand", { number }),
      entryForm({ standing, entries: sheet.entries[index], label: t("keeper.save"), submit: replace }),
    );
  const remove = async () =>
    (await confirmed(t("keeper.remove_hand", { number }), t("keeper.remove"))) && replace();
  return h(
    "div",
    { class: "row" },
    button([icon("edit"), t("keeper.correct")], correct),
    button([icon("trash"), t("keeper.remove")], remove, "quiet"),
  );
}

/** @param {Screen} screen @param {Sheet} sheet @param {Standing} standing */
function nextHand(screen, sheet, standing) {
  const form = entryForm({
    standing,
    entries: draft.get(),
    label: t("keeper.add"),
    onchange: draft.set,
    submit: (entries) => keep(screen, { ...sheet, entries: [...sheet.entries, entries] }, true),
  });
  const title = h("h2", null, t("keeper.hand", { number: standing.hands.length + 1 }));
  return h("section", { class: "panel stack" }, title, form);
}

/** @param {Sheet} sheet @param {Standing} standing */
const isUnderWay = (sheet, standing) => sheet.entries.length > 0 && !standing.is_over;

/** @param {Screen} screen @param {Sheet} sheet @param {Standing} standing */
function show(screen, sheet, standing) {
  const [latest, ...earlier] = standing.hands
    .map((_, index) => handPanel(standing, index, handActions(screen, sheet, standing, index)))
    .reverse();
  const again = async () =>
    (!isUnderWay(sheet, standing) || (await confirmed(t("keeper.abandon"), t("keeper.new_game")))) &&
    setUp(screen, sheet);
  const offer = screen.linked && [
    h("p", { class: "note" }, t("keeper.other_rules", { rules: rulesName(screen.linked) })),
    button(t("keeper.new_game_by_link"), again),
  ];
  fill(
    screen.body,
    offer,
    totalsBoard(standing),
    standing.is_over && sendButtons(screen.shown ?? ""),
    latest,
    !standing.is_over && nextHand(screen, sheet, standing),
    earlier,
    button(t("keeper.change"), () => setUp(screen, sheet, true)),
    button(t("keeper.new_game"), again, standing.is_over ? "primary" : ""),
  );
  screen.shown = sheet.id;
  drawHistory(screen);
}

/** @param {Screen} screen */
async function load(screen) {
  const kept = saved.get();
  if (!kept) return setUp(screen, null);
  try {
    // A sheet that has its id is only read, so that two tabs never write over each other's hands.
    const { id, ...body } = kept;
    const { sheet, standing } = id
      ? { sheet: kept, standing: await api("/api/learn/score", { body, signal: screen.signal }) }
      : await accepted(screen, kept);
    if (screen.linked && rulesToText(screen.linked) === rulesToText(sheet)) screen.linked = null;
    if (screen.linked && !isUnderWay(sheet, standing)) await setUp(screen, sheet);
    else show(screen, sheet, standing);
  } catch (error) {
    if (/** @type {{status?: number}} */ (error).status !== 422) throw error;
    await setUp(screen, null);
    screen.body.prepend(h("p", { class: "note bad" }, t("keeper.damaged", { cause: messageOf(error) })));
  }
}

/** @param {import("../../kit/router.js").Page} visit */
export async function render({ root, query, signal }) {
  const [linked] = await Promise.all([
    query.get("rules") ? rulesInForce(query) : null,
    finishedSheets.load(),
  ]);
  /** @type {Screen} */
  const screen = { body: h("div", { class: "stack" }), history: h("div"), signal, linked };
  await load(screen);
  // Another tab may be keeping the same score, and must not be overwritten from an older sheet.
  const reload = attempt(() => load(screen));
  addEventListener("storage", (event) => event.key === saved.key && reload(), { signal });
  finishedSheets.events.addEventListener("change", () => drawHistory(screen), { signal });
  fill(root, h("h1", null, t("keeper.title")), h("div", { class: "stack" }, screen.body, screen.history));
}
