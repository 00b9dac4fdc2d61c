/** A watcher's page: the table live, with no hands. */

import { closeDialogs, openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { captionedButton, iconButton } from "../../kit/icons.js";
import { report } from "../../kit/notices.js";
import { go, secretIn } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { headline, resultNotes } from "../../parts/game/headline.js";
import { createLog } from "../../parts/game/log.js";
import { createStanding } from "../../parts/game/standing.js";
import { rulesSummary } from "../../parts/rules/summary.js";
import { countElement } from "../../table/count/count.js";
import { sideNames } from "../../table/seats/names.js";
import { seatNames } from "../../table/seats/naming.js";
import { createTable } from "../../table/table.js";
import { api } from "../../transport/api.js";
import { connect } from "../../transport/connection.js";

/** @typedef {import("#api").State} State */

/** @param {State} state */
function fromOutside(state) {
  const levels = state.seats.map(({ level }) => level);
  return { ...state, seat: 0, side: 0, watching: true, names: seatNames(state), levels };
}

/** @param {ReturnType<typeof fromOutside>} view */
function showCount(view) {
  const { result, rules, target } = view;
  closeDialogs();
  openDialog(
    result ? t("ending.title", { number: result.index + 1 }) : t("ending.over"),
    h("p", { class: `verdict ${view.phase}` }, headline(view)),
    result && countElement({ ...result, rules, target, sideNames: sideNames(view) }),
    resultNotes([...(result?.notes ?? []), ...view.notes]),
  );
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params, signal }) {
  const [id, token] = [secretIn(params.id), secretIn(params.token)];
  let latest = await api(`/api/tables/${id}`, { token, signal }).catch((error) => {
    throw [401, 404].includes(error.status) ? new Error(t("watch.ended")) : error;
  });
  const table = createTable({ signal });
  const [log, standing] = [createLog(), createStanding(signal)];
  const count = captionedButton("tally", t("replay.count"), () => showCount(fromOutside(latest)));
  let showing = Promise.resolve();
  let counted = false;

  /** @param {State} state */
  async function show(state) {
    const view = fromOutside(state);
    await table.show(view);
    if (signal.aborted) return;
    log.update(view);
    standing.update(view);
    table.say(t(state.phase === "waiting" ? "watch.waiting" : "watch.about"));
    const ended = state.phase === "scored" || state.phase === "over";
    count.hidden = !ended;
    if (ended !== counted) ended ? showCount(view) : closeDialogs();
    counted = ended;
  }

  /** @param {State} state */
  function receive(state) {
    if (state.version < latest.version) return;
    latest = state;
    showing = showing.then(() => (state === latest ? show(state) : undefined)).catch(report);
  }

  /** @param {import("../../transport/request.js").Status} status */
  function onstatus(status) {
    if (status === "lost") table.say(t("game.reconnecting"), "bad");
    if (status === "gone") go(location.hash.slice(1));
  }

  fill(table.handTools, count);
  fill(
    table.tools,
    iconButton("book", t("house.rules"), () => openDialog(t("house.rules"), rulesSummary(latest))),
    iconButton("home", t("nav.home"), () => go("/")),
  );
  document.body.dataset.layout = "bare";
  fill(
    root,
    h("h1", { class: "visually-hidden" }, t("watch.title")),
    h(
      "div",
      { class: "game" },
      table.element,
      h("div", { class: "game-side" }, standing.element, log.element),
    ),
  );
  receive(latest);
  const onmessage = (/** @type {State} */ message) => message.type === "state" && receive(message);
  signal.addEventListener("abort", connect({ id, token, onmessage, onstatus }));
}
