/** The place of the coach's panel, which is loaded when it is first asked for. */

import { fill, h, loadStyles } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { rememberGame } from "../../store/games.js";

/**
 * @param {import("./session.js").Session} session
 * @param {import("../../table/table.js").Table} table
 * @param {AbortSignal} signal
 */
export function createCoachSlot(session, table, signal) {
  const element = h("section", {
    class: "coach-slot",
    hidden: true,
    tabindex: -1,
    "aria-label": t("game.hint"),
  });
  /** @type {{panel: {update: (state: any) => unknown}, life: AbortController} | null} */
  let open = null;
  let version = 0;

  /** Closes the panel where it hides the moves, as it does on a phone. */
  function makeWay() {
    if (open && getComputedStyle(element).getPropertyValue("--alongside").trim() !== "1") hide();
  }

  function hide() {
    element.closest(".game")?.classList.remove("coaching");
    if (element.contains(document.activeElement)) table.element.focus();
    open?.life.abort();
    open = null;
    element.hidden = true;
    table.highlight(null);
  }

  async function toggle() {
    if (open) return hide();
    const [{ mountPanel }] = await Promise.all([
      import("../../parts/coach/panel.js"),
      loadStyles("parts/coach/coach.css"),
    ]);
    rememberGame({ id: session.game.id, hinted: true });
    const life = new AbortController();
    const root = h("div", { class: "coach-body", tabindex: 0 });
    const head = h(
      "div",
      { class: "spread" },
      h("h2", null, t("game.hint")),
      iconButton("close", t("app.close"), hide),
    );
    fill(element, head, root);
    element.hidden = false;
    element.closest(".game")?.classList.add("coaching");
    const panel = mountPanel({
      root,
      table,
      id: session.game.id,
      token: () => session.token,
      signal: life.signal,
      close: makeWay,
    });
    open = { panel, life };
    version = session.state.version;
    panel.update(session.state);
    element.focus();
  }

  /** Null while the hand is covered. @param {import("../../types.js").GameState | null} state */
  function update(state) {
    if (!open || state?.version === version) return;
    if (!state?.hints || state.phase !== "playing") return hide();
    version = state.version;
    open.panel.update(state);
  }

  element.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  table.element.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".piece")) makeWay();
  });
  signal.addEventListener("abort", hide);
  return { element, toggle, update };
}
