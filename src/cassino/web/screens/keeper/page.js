/** The scorekeeper. The browser keeps the counts; the server checks and scores them. */

import { confirmed, openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { attempt, messageOf, toast } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { stored } from "../../store/storage.js";
import { api } from "../../transport/api.js";
import { entryForm } from "./entry.js";
import { setupForm } from "./setup.js";

/** @typedef {Record<string, number | null>} Entry One side's counts; null is a blank. */
/**
 * @typedef {object} Sheet
 * @property {string} preset
 * @property {import("../../parts/learn/course.js").RulesChoice["switches"]} switches
 * @property {number} players
 * @property {boolean} partnerships
 * @property {string[]} names
 * @property {number} first_dealer
 * @property {number | null} target
 * @property {number | null} hands
 * @property {Entry[][]} entries
 */
/** @typedef {import("#api").AskedCount} Count */
/** @typedef {import("#api").SheetHand} ScoredHand */
/** @typedef {import("#api").SheetStanding} Standing */

const saved = stored("scorekeeper", 1, /** @type {Sheet | null} */ (null));
const draft = stored("scorekeeper-draft", 1, /** @type {Entry[]} */ ([]));

/** @param {Standing} standing */
function totalsBoard({ sides, totals, winners, terms, status, is_over, notes, hands }) {
  const boxes = sides.map((side, at) =>
    h(
      "li",
      { class: winners.includes(at) ? "winner" : null },
      h("span", null, side),
      h("strong", null, totals[at]),
    ),
  );
  return h(
    "section",
    { class: "panel stack keeper-board", tabindex: -1, "aria-label": t("keeper.totals") },
    h("ul", { class: "keeper-totals" }, boxes),
    h("p", { class: is_over ? "note good" : null }, h("strong", null, status)),
    (is_over ? (hands.filter((hand) => hand.counted).at(-1)?.notes ?? []) : notes).map((note) =>
      h("p", { class: "small" }, note),
    ),
    h("p", { class: "muted small" }, terms),
  );
}

/** @param {ScoredHand} hand @param {string[]} sides */
function itemised({ rows, points, totals, counted }, sides) {
  /** @param {string} what @param {(number | string)[]} values */
  const row = (what, values) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        what.split(/(?=[(（])/).map((part, at) => (at ? h("small", null, part) : part)),
      ),
      values.map((value) => h("td", null, value)),
    );
  return h(
    "table",
    { class: "data keeper-items" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        h("td"),
        sides.map((side) => h("th", { scope: "col" }, side)),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map((item) =>
        row(
          item.what,
          item.points.map((value) => value || "–"),
        ),
      ),
    ),
    h("tfoot", null, row(t("keeper.this_hand"), points), counted && row(t("keeper.running"), totals)),
  );
}

/** @param {import("../../kit/router.js").Page} visit */
export async function render({ root, query, signal }) {
  const body = h("div", { class: "stack" });
  /** @param {Sheet} sheet @returns {Promise<Standing>} */
  const score = (sheet) => api("/api/learn/score", { body: sheet, signal });

  /** Keeps a sheet, but only one that the referee accepts. @param {Sheet} sheet @param {boolean} [entered] */
  async function keep(sheet, entered = false) {
    const standing = await score(sheet);
    if (!saved.set(sheet)) toast(t("keeper.not_saved"));
    if (entered) draft.set([]);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    show(sheet, standing);
    /** @type {HTMLElement} */ (body.firstElementChild).focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {Sheet | null} previous @param {boolean} [carryOn] Changes its terms but keeps its hands. */
  async function setUp(previous, carryOn = false) {
    const form = await setupForm(previous, query, t(carryOn ? "keeper.save" : "keeper.start"), (sheet) =>
      carryOn && previous ? keep({ ...sheet, entries: previous.entries }) : keep(sheet, true),
    );
    const back =
      previous && h("button", { class: "button", onclick: attempt(() => keep(previous)) }, t("keeper.back"));
    fill(body, form, back);
    if (previous) form.querySelector("input")?.focus();
  }

  /** @param {Sheet} sheet @param {Standing} standing @param {number} index */
  function handPanel(sheet, standing, index) {
    const hand = standing.hands[index];
    const number = index + 1;
    /** @param {Entry[][]} replacement */
    const replace = (...replacement) =>
      keep({
        ...sheet,
        entries: sheet.entries.flatMap((entries, at) => (at === index ? replacement : [entries])),
      });
    const correct = () =>
      openDialog(
        t("keeper.correct_hand", { number }),
        entryForm({ standing, entries: sheet.entries[index], label: t("keeper.save"), submit: replace }),
      );
    const remove = attempt(
      async () => (await confirmed(t("keeper.remove_hand", { number }), t("keeper.remove"))) && replace(),
    );
    return h(
      "details",
      { class: "keeper-hand", open: number === standing.hands.length },
      h("summary", null, t("keeper.hand_result", { number, points: hand.points.join(" – ") })),
      !hand.counted && h("p", { class: "note" }, t("keeper.not_counted")),
      itemised(hand, standing.sides),
      !standing.is_over && hand.notes.map((note) => h("p", { class: "small" }, note)),
      h(
        "div",
        { class: "row" },
        h("button", { class: "button", onclick: correct }, icon("edit"), t("keeper.correct")),
        h("button", { class: "button quiet", onclick: remove }, icon("trash"), t("keeper.remove")),
      ),
    );
  }

  /** @param {Sheet} sheet @param {Standing} standing */
  function show(sheet, standing) {
    const panels = standing.hands.map((_, index) => handPanel(sheet, standing, index)).reverse();
    const form = entryForm({
      standing,
      entries: draft.get(),
      label: t("keeper.add"),
      onchange: draft.set,
      submit: (entries) => keep({ ...sheet, entries: [...sheet.entries, entries] }, true),
    });
    const title = h("h2", null, t("keeper.hand", { number: standing.hands.length + 1 }));
    const again = attempt(async () => {
      const unfinished = sheet.entries.length > 0 && !standing.is_over;
      if (!unfinished || (await confirmed(t("keeper.abandon"), t("keeper.new_game")))) await setUp(sheet);
    });
    fill(
      body,
      totalsBoard(standing),
      panels[0],
      !standing.is_over && h("section", { class: "panel stack" }, title, form),
      panels.slice(1),
      h("button", { class: "button", onclick: attempt(() => setUp(sheet, true)) }, t("keeper.change")),
      h(
        "button",
        { class: standing.is_over ? "button primary" : "button", onclick: again },
        t("keeper.new_game"),
      ),
    );
  }

  async function load() {
    const sheet = saved.get();
    if (!sheet) return setUp(null);
    try {
      show(sheet, await score(sheet));
    } catch (error) {
      if (/** @type {{status?: number}} */ (error).status !== 422) throw error;
      await setUp(null);
      body.prepend(h("p", { class: "note bad" }, t("keeper.damaged", { cause: messageOf(error) })));
    }
  }

  await load();
  // Another tab may be keeping the same score, and must not be overwritten from an older sheet.
  addEventListener("storage", (event) => event.key?.includes(".scorekeeper.") && attempt(load)(), { signal });
  fill(root, h("h1", null, t("keeper.title")), body);
}
