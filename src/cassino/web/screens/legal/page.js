/** "Is this legal?": the cards of a real table, and the referee's ruling on them. The address holds it all. */

import { openDialog } from "../../kit/dialog.js";
import { fill, h, refill } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { isAbort, messageOf, report } from "../../kit/notices.js";
import { linkTo, replacePath } from "../../kit/router.js";
import { shareBox } from "../../kit/share.js";
import { t } from "../../kit/words.js";
import { createBoard } from "../../parts/coach/board.js";
import { rulesInForce, under } from "../../parts/learn/course.js";
import { latestOnly } from "../../parts/learn/latest.js";
import { editBuild, editCards, layoutText } from "../../parts/learn/layout.js";
import { rulesBar } from "../../parts/learn/rules-bar.js";
import { ownerName, verdict } from "../../parts/learn/verdict.js";
import { recordSource } from "../../parts/records/record-source.js";
import { buildElement } from "../../table/build.js";
import { cardElement, cardName } from "../../table/cards/card.js";
import { sentence } from "../../table/cards/sentence.js";
import { server } from "../../transport/server.js";

/** @typedef {import("../../parts/learn/layout.js").Layout} Layout */
/** @typedef {import("../../parts/learn/layout.js").Picked} Picked */
/** @typedef {import("#api").WordedMove} Worded */

const NOTHING = { cards: [], loose: [], builds: [] };
const EXAMPLE = { hand: "3C 5D 9S", table: "9H KD [8: 2H 6S @1]", move: "3C+5D takes [8]" };

/** @template T @param {T[]} items @param {T} item */
function toggled(items, item) {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** @param {string} key @param {string} label @param {() => unknown} onclick @param {string} [symbol] */
function action(key, label, onclick, symbol) {
  return h("button", { class: "button", "data-key": key, onclick }, symbol && icon(symbol), label);
}

/** @param {import("../../parts/learn/verdict.js").Ruling} ruling */
function rulingPanel(ruling) {
  const { legal, differences, presets, no_such_table } = ruling;
  const named = (/** @type {string[]} */ some) => some.map((name) => t(`preset.${name}`));
  const names = named(presets.filter((name) => !no_such_table.includes(name)));
  return h(
    "div",
    { class: "panel stack ruling" },
    verdict(ruling),
    differences.length > 0 && [
      h("h3", null, t(legal ? "legal.would_forbid" : "legal.would_allow")),
      h(
        "ul",
        { class: "small" },
        differences.map(({ text }) => h("li", null, sentence(text))),
      ),
    ],
    names.length > 0 &&
      h("p", { class: "small" }, t(legal ? "ruling.illegal_under" : "ruling.legal_under", { names })),
    no_such_table.length > 0 &&
      h("p", { class: "small" }, t("ruling.no_such_table", { names: named(no_such_table) })),
    !differences.length && !presets.length && h("p", { class: "muted small" }, t("ruling.no_difference")),
  );
}

/** @param {import("../../kit/router.js").Page} visit */
export async function render({ root, query, signal }) {
  const ask = latestOnly(signal);
  let rules = await rulesInForce(query);
  /** @type {import("#api").Findings} */
  let shown = {
    hand: [],
    table: [],
    builds: [],
    picked: NOTHING,
    readings: [],
    ruling: null,
    moves: [],
    more_moves: false,
    warnings: [],
  };
  const cards = h("div", { class: "felt legal-cards" });
  const readings = h("div", { class: "stack" });
  const answer = h("div", { class: "stack", role: "status" });
  const moves = h("div", { class: "stack" });
  const tools = h("div", { class: "row" });
  const moveList = h("details", { class: "legal-moves" }, h("summary"), moves);

  const board = createBoard(signal);
  /** A move of a record, for as long as its cards and rules are as they were. @type {{cards: string, spot: import("#api").Spot} | null} */
  let recorded = null;
  const cardsPath = () => under("/legal", rules, layoutText(shown));
  const isAsRecorded = () => recorded?.cards === cardsPath();

  function path() {
    const more = isAsRecorded() ? Object.fromEntries(query) : {};
    return under("/legal", rules, {
      ...more,
      ...layoutText(shown),
      ...(shown.ruling?.move && { move: shown.ruling.move }),
    });
  }

  /** @param {{hand: string, table: string, move?: string, picked?: Picked}} question */
  async function consult(question) {
    shown = await ask("/api/learn/ruling", { ...rules, ...question });
    replacePath(path());
    draw();
  }

  /** @param {unknown} error */
  function refuse(error) {
    if (!isAbort(error)) fill(answer, h("p", { class: "note bad" }, messageOf(error)));
  }

  /** @param {Layout} layout */
  const lay = (layout) => consult(layoutText(layout));

  /** @param {string} move */
  const judge = (move) =>
    consult({ ...layoutText(shown), move }).then(() => answer.scrollIntoView({ block: "nearest" }), refuse);

  /** @param {Partial<Picked>} change */
  function pick(change) {
    shown = { ...shown, picked: { ...shown.picked, ...change }, readings: [], ruling: null };
    draw();
    consult({ ...layoutText(shown), picked: shown.picked }).catch(refuse);
  }

  /** @param {string} card @param {"cards" | "loose"} among */
  function cardButton(card, among) {
    const onclick = () => pick({ [among]: toggled(shown.picked[among], card) });
    const state = { "aria-pressed": shown.picked[among].includes(card), "aria-label": cardName(card) };
    return h("button", { ...state, class: "legal-card", "data-key": card, onclick }, cardElement(card));
  }

  /** @param {import("../../parts/learn/layout.js").Build} build */
  function buildButtons(build) {
    const { value } = build;
    const onclick = () => pick({ builds: toggled(shown.picked.builds, value) });
    const edit = {
      "aria-label": t("legal.edit_build", { value }),
      onclick: () => editBuild(shown, build, lay),
    };
    return h(
      "span",
      { class: "legal-build" },
      h(
        "button",
        {
          class: "legal-card",
          "aria-pressed": shown.picked.builds.includes(value),
          "data-key": value,
          "data-ours": build.owner % 2 === 0,
          onclick,
        },
        buildElement(build, ownerName(build.owner)),
      ),
      h("button", { ...edit, class: "button icon-only", "data-key": `edit-${value}` }, icon("edit")),
    );
  }

  function draw() {
    const { hand, table, builds, ruling } = shown;
    /** @param {"hand" | "table"} place */
    const editing = (place) => {
      const label = t(shown[place].length ? "legal.change_cards" : "legal.add_cards");
      return action(place, label, () => editCards(shown, place, lay), shown[place].length ? "edit" : "plus");
    };
    /** @param {string} title @param {HTMLElement[]} buttons @param {HTMLElement[]} lying */
    const place = (title, buttons, lying) =>
      h(
        "section",
        { "aria-label": title },
        h("div", { class: "legal-place" }, h("h2", null, title), buttons),
        h("div", { class: "legal-row", onclick: lying.length ? null : () => buttons[0].click() }, lying),
      );
    refill(
      cards,
      place(
        t("legal.table"),
        [editing("table"), action("build", t("legal.add_build"), () => editBuild(shown, null, lay), "plus")],
        [...table.map((card) => cardButton(card, "loose")), ...builds.map(buildButtons)],
      ),
      place(
        t("legal.hand"),
        [editing("hand")],
        hand.map((card) => cardButton(card, "cards")),
      ),
    );
    /** @param {Worded} reading */
    const readingButton = ({ move, text }) => {
      const state = { "aria-pressed": move === ruling?.move, "data-key": move, onclick: () => judge(move) };
      return h("button", { ...state, class: "button legal-reading" }, text);
    };
    refill(
      readings,
      shown.readings.length
        ? h("div", { class: "row" }, h("span", null, t("legal.may_i")), shown.readings.map(readingButton))
        : h("p", { class: "muted" }, t(hand.length ? "legal.now_pick" : "legal.begin")),
    );
    const warnings = shown.warnings.map((text) => h("p", { class: "note" }, sentence(text)));
    fill(answer, warnings, ruling && rulingPanel(ruling));
    const spot = recorded && isAsRecorded() ? recorded.spot : { layout: { ...rules, ...layoutText(shown) } };
    board.update(hand.length ? spot : null);
    moveList.hidden = !hand.length;
    const count = shown.moves.length;
    fill(moveList.children[0], t(shown.more_moves ? "legal.first_moves" : "legal.all_moves", { count }));
    refill(
      moves,
      shown.moves.map(({ move, text }) =>
        h(
          "button",
          { class: "button quiet", "data-key": move, onclick: () => judge(move) },
          h("span", null, sentence(text)),
        ),
      ),
    );
    const share = () =>
      openDialog(
        t("legal.link"),
        shareBox(linkTo(path(), server.share_url ?? location.origin), t("legal.link")),
      );
    refill(
      tools,
      hand.length + table.length + builds.length
        ? [
            action("share", t("legal.share"), share, "share"),
            action("clear", t("legal.clear"), () => consult({ hand: "", table: "" }).catch(report), "trash"),
          ]
        : action("clear", t("legal.example"), () => consult(EXAMPLE).catch(report)),
    );
  }

  const bar = await rulesBar(rules, (chosen) => {
    rules = chosen;
    consult({ ...layoutText(shown), move: shown.ruling?.move ?? "", picked: shown.picked }).catch((error) => {
      shown = { ...shown, readings: [], ruling: null, moves: [] };
      if (!isAbort(error)) draw();
      refuse(error);
    });
  });
  draw();
  const linked = { hand: query.get("hand") ?? "", table: query.get("table") ?? "" };
  if (linked.hand || linked.table) {
    // A link whose move is damaged still shows its cards.
    await consult({ ...linked, move: query.get("move") ?? "" }).catch((error) =>
      consult(linked).then(() => refuse(error), refuse),
    );
  }
  fill(
    root,
    h("h1", null, t("legal.title")),
    h("div", { class: "stack" }, cards, readings, answer, board.element, moveList, bar, tools),
  );
  if (!query.has("from")) return;
  // Without its record, a position is still analysed as if it had been typed.
  const source = await recordSource(query.get("from") ?? "", query, signal).catch(() => null);
  signal.throwIfAborted();
  const spot = source && {
    record: source.record,
    hand: source.hand(query.get("number")),
    index: Number(query.get("index")),
  };
  recorded = spot && { cards: cardsPath(), spot };
  replacePath(path());
  draw();
  board.analyse();
}
