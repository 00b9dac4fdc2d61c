/** A club's page, kept live. */

import { choice } from "../../kit/controls.js";
import { fill, h, refill } from "../../kit/dom.js";
import { messageOf } from "../../kit/notices.js";
import { go, replacePath } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { memberships } from "../../store/memberships.js";
import { askClub, isOutOfClub, noteClub } from "../../transport/clubs.js";
import { membersTab } from "./members.js";
import { button } from "./pieces.js";
import { playTab } from "./play.js";
import { keepAsking } from "./polling.js";
import { standingsTab } from "./standings.js";
import { tournamentTab } from "./tournament.js";
import { runClocks, withoutClock } from "./tournament-board.js";

/** @type {Record<string, (visit: import("./pieces.js").Visit) => import("../../kit/dom.js").Child>} */
const TABS = { play: playTab, standings: standingsTab, tournament: tournamentTab, members: membersTab };

/**
 * @typedef {object} State
 * @property {import("#api").ClubPage} club
 * @property {string} tab
 * @property {string} drawn What the page shows, so that it is left alone while nothing changes.
 * @property {HTMLElement} heading
 * @property {HTMLElement} body
 * @property {AbortSignal} signal
 */

/** @param {State} state */
function draw(state) {
  const { club, tab } = state;
  const shown = JSON.stringify([tab, club], withoutClock);
  if (shown === state.drawn) return;
  state.drawn = shown;
  /** @type {import("./pieces.js").Visit["act"]} */
  const act = async (method, path, body) => {
    const answer = await askClub(club.id, path, { method, body });
    await receive(state, answer.members ? answer : await askClub(club.id));
  };
  fill(state.heading, club.title);
  refill(state.body, TABS[tab]({ club, organises: club.you === club.organiser, act }));
}

/** A game that begins takes the member to its table. @param {State} state @param {import("#api").ClubPage} club */
async function receive(state, club) {
  if (club.version < state.club.version) return;
  state.club = club;
  const begun = await noteClub(club);
  if (state.signal.aborted) return;
  if (begun) go(`/table/${begun.id}`);
  else draw(state);
}

/** @param {State} state */
function tabs(state) {
  return choice({
    label: t("club.pages"),
    value: state.tab,
    options: Object.keys(TABS).map((value) => ({ value, label: t(`club.tab.${value}`) })),
    onchange(tab) {
      state.tab = tab;
      replacePath(`/club/${state.club.id}?tab=${tab}`);
      draw(state);
    },
  });
}

/** @param {string} id @param {unknown} error */
function shutOut(id, error) {
  const forget = () => memberships.remove(id).then(() => go("/clubs"));
  return [
    h("h1", null, memberships.get(id)?.title || t("club.title")),
    h("p", { class: "note", role: "alert" }, messageOf(error)),
    memberships.get(id) && button(t("club.forget"), forget),
  ];
}

/** @param {import("../../kit/router.js").Page} page */
export async function render({ root, params: { club: id }, query, signal }) {
  const ask = () => askClub(id, "", { signal });
  const club = await ask().catch((error) => {
    if (!isOutOfClub(error)) throw error;
    fill(root, shutOut(id, error));
  });
  if (!club) return;
  await noteClub(club);
  const tab = Object.keys(TABS).find((name) => name === query.get("tab")) ?? "play";
  const state = { club, tab, drawn: "", heading: h("h1"), body: h("div", { class: "stack" }), signal };
  const trouble = h("p", { class: "note bad", role: "alert", hidden: true });
  draw(state);
  fill(root, state.heading, h("div", { class: "club-tabs" }, tabs(state)), trouble, state.body);
  keepAsking(async () => receive(state, await ask()), trouble, signal);
  runClocks(root, signal);
}
