/** The coach in a game: a hint on the cards, the place of its panel, and a second look. Each is loaded when asked for. */

import { fill, h, loadStyles } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { attempt } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { rememberGame } from "../../store/games.js";
import { settings } from "../../store/settings.js";
import { sentence } from "../../table/cards/sentence.js";
import { NOTHING } from "../../table/choosing/selection.js";
import { api } from "../../transport/api.js";

/** @typedef {import("../../types.js").GameState} GameState */
/**
 * @typedef {object} Slot
 * @property {import("./session.js").Session} session
 * @property {import("../../table/table.js").Table} table
 * @property {HTMLElement} element
 * @property {{update: (state: GameState) => unknown, life: AbortController} | null} open
 * @property {{turn: string, answer: import("#api").Hints} | null} latest
 */

/** @param {Slot["session"]} session @param {Slot["table"]} table @param {AbortSignal} signal */
export function createCoachSlot(session, table, signal) {
  const element = h("section", {
    class: "coach-slot",
    hidden: true,
    tabindex: -1,
    "aria-label": t("game.hint"),
  });
  /** @type {Slot} */
  const slot = { session, table, element, open: null, latest: null };
  element.addEventListener("keydown", ({ key }) => key === "Escape" && hide(slot));
  table.element.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".piece")) makeWay(slot);
  });
  signal.addEventListener("abort", () => hide(slot));
  return {
    element,
    toggle: () => toggle(slot),
    /** Null while the hand is covered. @param {GameState | null} state */
    update: (state) => (state?.hints && state.phase === "playing" ? slot.open?.update(state) : hide(slot)),
    approves: (/** @type {string} */ move) => approves(slot, move),
  };
}

const loadPanel = async () =>
  (await Promise.all([import("../../parts/coach/panel.js"), loadStyles("parts/coach/coach.css")]))[0];

/** @param {Slot["session"]} session */
const pathOf = (session) => /** @type {const} */ (`/api/tables/${encodeURIComponent(session.game.id)}`);

/** @param {Slot["session"]} session */
const turnOf = ({ state }) => `${state.play_version} ${state.seat}`;

/** @param {Slot} slot */
async function hintsNow(slot) {
  const { session } = slot;
  const turn = turnOf(session);
  if (slot.latest?.turn === turn) return slot.latest.answer;
  const answer = await api(`${pathOf(session)}/hints`, { token: session.token, signal: session.signal });
  slot.latest = { turn, answer };
  return answer;
}

/** @param {Slot} slot */
async function toggle(slot) {
  const { session, table } = slot;
  if (slot.open) return hide(slot);
  rememberGame({ id: session.game.id, hinted: true });
  if (session.state.turn !== session.state.seat) return show(slot);
  const turn = turnOf(session);
  const [{ announceHint }, { hints }] = await Promise.all([loadPanel(), hintsNow(slot)]);
  if (turnOf(session) !== turn) return;
  const [best] = hints;
  const more = { label: t("coach.panel.more"), onclick: attempt(() => show(slot)) };
  table.advise({ move: best.move, text: sentence(best.lead), actions: [more] });
  announceHint(best);
}

/** @param {Slot} slot */
async function show(slot) {
  const { session, table, element } = slot;
  const { mountPanel } = await loadPanel();
  hide(slot);
  const life = new AbortController();
  const asking = () => ({ token: session.token, signal: life.signal });
  const root = h("div", { class: "coach-body", tabindex: 0 });
  const close = iconButton("close", t("app.close"), () => hide(slot));
  fill(element, h("div", { class: "spread" }, h("h2", null, t("game.hint")), close), root);
  element.hidden = false;
  element.closest(".game")?.classList.add("coaching");
  /** @type {import("../../parts/coach/panel.js").Place} */
  const place = {
    table,
    hints: () => hintsNow(slot),
    reading: () => api(`${pathOf(session)}/reading`, asking()),
    lines: (body) => api(`${pathOf(session)}/lines`, { body, ...asking() }),
    makeWay: () => makeWay(slot),
  };
  slot.open = { update: mountPanel(root, place, session.state), life };
  element.focus();
}

/** Closes the panel where it hides the moves, as it does on a phone. @param {Slot} slot */
function makeWay(slot) {
  if (slot.open && getComputedStyle(slot.element).getPropertyValue("--alongside").trim() !== "1") hide(slot);
}

/** @param {Slot} slot */
function hide(slot) {
  const { element, table, open } = slot;
  if (!open) return;
  element.closest(".game")?.classList.remove("coaching");
  if (element.contains(document.activeElement)) table.element.focus();
  open.life.abort();
  slot.open = null;
  element.hidden = true;
  table.highlight(null);
}

/** A look that fails holds no move up: sending it will show what is wrong. @param {Slot} slot @param {string} move */
async function approves({ session, table }, move) {
  const { state, game, token, signal } = session;
  const stillCounts = (state.rated || state.club) && !state.aided;
  if (!settings().secondLook || !state.hints || game.deal || stillCounts) return true;
  const look = await api(`${pathOf(session)}/second-look`, { body: { move }, token, signal }).catch(
    () => null,
  );
  if (!look?.blunder || (await (await import("../../parts/coach/second-look.js")).insists(look))) return true;
  table.select(NOTHING);
  return false;
}
