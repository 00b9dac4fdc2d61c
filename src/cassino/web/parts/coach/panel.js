/** The coach beside a game in play: hints, and a reading of the table. */

import { choice } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { announce, isAbort, messageOf } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { spoken } from "../../table/cards/card.js";
import { sentence } from "../../table/cards/sentence.js";
import { api } from "../../transport/api.js";
import { reasonList } from "./reasons.js";
import { showMeButton } from "./show-me.js";

/** @typedef {import("#api").HintJson} Hint */
/** @typedef {{text: string, cards: string[], builds: number[], chance: number | null}} Note */

/**
 * @param {object} place
 * @param {HTMLElement} place.root
 * @param {import("../../table/table.js").Table} place.table
 * @param {string} place.id
 * @param {() => string} place.token
 * @param {AbortSignal} place.signal
 * @param {() => void} place.close Uncovers the table, where the panel lies over it.
 */
export function mountPanel({ root, table, id, token, signal, close }) {
  let tab = "hints";
  /** @type {import("../../types.js").GameState | undefined} */
  let state;
  /** What the panel shows, or is fetching. */
  let subject = "";
  const body = h("div", { class: "coach-answer" });
  const options = ["hints", "reading"].map((value) => ({ value, label: t(`coach.tab.${value}`) }));
  const tabs = choice({
    label: t("coach.panel.show"),
    value: tab,
    options,
    onchange(value) {
      tab = value;
      refresh();
    },
  });
  fill(root, h("div", { class: "coach-panel" }, tabs, body));

  const path = /** @type {const} */ (`/api/tables/${encodeURIComponent(id)}`);
  /** @type {import("./show-me.js").AskLines} */
  const lines = (moves) => api(`${path}/lines`, { body: moves, token: token(), signal });

  /** @param {string} text */
  const remark = (text) => h("p", { class: "muted" }, text);

  /** @param {Hint} hint @param {number} rank */
  function hintElement(hint, rank) {
    const choose = () => {
      table.selectMove(hint.move);
      close();
    };
    const attributes = { class: `button${rank ? "" : " primary"}`, "data-hint": hint.move, onclick: choose };
    return h(
      "li",
      { class: "hint" },
      h(
        "div",
        { class: "spread" },
        h("div", null, h("h3", null, sentence(hint.label)), h("p", { class: "small muted" }, hint.standing)),
        h(
          "button",
          { ...attributes, "aria-label": t("coach.panel.select_move", { move: spoken(hint.label) }) },
          t("coach.panel.select"),
        ),
      ),
      reasonList(hint),
      h("div", null, showMeButton(lines, hint)),
    );
  }

  /** @param {Note} note */
  function noteElement(note) {
    const words = h("span", null, sentence(note.text));
    if (!note.cards.length && !note.builds.length)
      return h("li", null, h("p", { class: "reading-note" }, words));
    const point = () => {
      close();
      table.highlight(note);
      table.element.addEventListener("click", () => table.highlight(null), { once: true });
    };
    return h("li", null, h("button", { class: "reading-note", onclick: point }, words));
  }

  /** @param {{hints: Hint[]}} answer */
  function showHints({ hints }) {
    announce(spoken([hints[0].label, hints[0].standing, ...hints[0].pros].join(" ")));
    return h("ol", { class: "list hints" }, hints.map(hintElement));
  }

  /** @param {{topics: Record<string, Note[]>}} answer */
  function showReading({ topics }) {
    return Object.entries(topics).map(([topic, notes]) =>
      h(
        "section",
        { class: "reading", "data-topic": topic },
        h("h3", null, t(`coach.topic.${topic}`)),
        h("ul", null, notes.map(noteElement)),
      ),
    );
  }

  async function refresh() {
    if (!state) return;
    const mine = `${tab} ${state.version} ${state.seat}`;
    if (subject === mine) return;
    subject = mine;
    table.highlight(null);
    if (tab === "hints" && state.turn !== state.seat) {
      return void fill(body, remark(t("coach.panel.wait")));
    }
    fill(body, remark(t("coach.panel.thinking")));
    try {
      const asking = { token: token(), signal };
      const answer = await (tab === "hints" ? api(`${path}/hints`, asking) : api(`${path}/reading`, asking));
      if (subject === mine) fill(body, "hints" in answer ? showHints(answer) : showReading(answer));
    } catch (error) {
      if (isAbort(error) || subject !== mine) return;
      subject = "";
      const again = h("button", { class: "button", onclick: refresh }, t("coach.again"));
      fill(
        body,
        h("div", { class: "stack" }, h("p", { class: "note bad", role: "alert" }, messageOf(error)), again),
      );
    }
  }

  return {
    /** @param {import("../../types.js").GameState} next */
    update(next) {
      state = next;
      refresh();
    },
  };
}
