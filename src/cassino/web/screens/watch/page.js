/** A watcher's page: the table live, with no hands. */

import { closeDialogs, openDialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { captionedButton, iconButton } from "../../kit/icons.js";
import { report } from "../../kit/notices.js";
import { go, secretIn, showPage } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { createClock } from "../../parts/game/clock.js";
import { headline, resultNotes } from "../../parts/game/headline.js";
import { withLabels } from "../../parts/game/labels.js";
import { createLog } from "../../parts/game/log.js";
import { listenToTalk } from "../../parts/game/remarks.js";
import { createStanding } from "../../parts/game/standing.js";
import { rulesSummary } from "../../parts/rules/summary.js";
import { countElement } from "../../table/count/count.js";
import { describePlay } from "../../table/playback/narrate.js";
import { sideNames } from "../../table/seats/names.js";
import { createTable } from "../../table/table.js";
import { api } from "../../transport/api.js";
import { connect, followLink } from "../../transport/transport.js";

/** @typedef {import("#api").State} State */
/** @typedef {ReturnType<typeof fromOutside>} View */
/**
 * @typedef {object} Watching
 * @property {State} latest
 * @property {boolean} counted The count of the hand shown has been opened.
 * @property {Promise<void>} showing
 * @property {import("../../table/table.js").Table} table
 * @property {ReturnType<typeof createLog>} log
 * @property {ReturnType<typeof createStanding>} standing
 * @property {ReturnType<typeof listenToTalk>} hear
 * @property {HTMLElement} countButton
 * @property {AbortSignal} signal
 */

/** @param {State} state */
const fromOutside = (state) => ({ ...withLabels(state), seat: 0, side: 0, watching: true });

/** @param {View} view */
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

/** The last move, or else what there is to wait for. @param {View} view */
function statusOf(view) {
  const last = view.history.at(-1);
  if (last) return describePlay(view, last);
  return t(view.phase === "waiting" ? "watch.waiting" : "watch.about");
}

/** @param {Watching} watching @param {State} state */
async function show(watching, state) {
  if (state !== watching.latest) return;
  const view = fromOutside(state);
  await watching.table.show(view);
  if (watching.signal.aborted) return;
  watching.log.update(view);
  watching.standing.update(view);
  watching.table.say(statusOf(view));
  const ended = state.phase === "scored" || state.phase === "over";
  watching.countButton.hidden = !ended;
  if (ended !== watching.counted) ended ? showCount(view) : closeDialogs();
  watching.counted = ended;
}

/** @param {Watching} watching @param {State} state */
function receive(watching, state) {
  if (state.version < watching.latest.version) return;
  watching.latest = state;
  watching.hear(state);
  watching.showing = watching.showing.then(() => show(watching, state)).catch(report);
}

/** @param {HTMLElement} root @param {Watching} watching */
function layOut(root, watching) {
  const { table, log, standing, signal } = watching;
  fill(
    table.handTools,
    watching.countButton,
    iconButton("book", t("house.rules"), () => openDialog(t("house.rules"), rulesSummary(watching.latest))),
  );
  fill(
    table.tools,
    createClock(() => watching.latest, signal),
    log.button,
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
}

/** @param {import("../../kit/router.js").Page} page */
export async function render(page) {
  const { root, params, signal } = page;
  const [id, token] = [secretIn(params.id), secretIn(params.token)];
  await followLink(id, page, token);
  const first = await api(`/api/tables/${id}`, { token, signal }).catch((error) => {
    throw [401, 404].includes(error.status) ? new Error(t("watch.ended")) : error;
  });
  /** @type {Watching} */
  const watching = {
    latest: first,
    counted: false,
    showing: Promise.resolve(),
    table: createTable({ signal }),
    log: createLog(),
    standing: createStanding(signal),
    hear: listenToTalk(first),
    countButton: captionedButton("tally", t("replay.count"), () => showCount(fromOutside(watching.latest))),
    signal,
  };
  layOut(root, watching);
  receive(watching, first);
  const disconnect = connect({
    id,
    token,
    onmessage: (message) => message.type === "state" && receive(watching, message),
    onstatus(status) {
      if (status === "lost") watching.table.say(t("game.reconnecting"), "bad");
      if (status === "gone") showPage();
    },
  });
  signal.addEventListener("abort", disconnect);
  signal.addEventListener("abort", closeDialogs);
}
