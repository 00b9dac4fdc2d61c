/** The waiting room: who is here, how to invite the rest, and the rules. */

import { field, menu, toggle } from "../../../kit/controls.js";
import { confirmed } from "../../../kit/dialog.js";
import { fill, h, refill, section } from "../../../kit/dom.js";
import { announce, attempt, report } from "../../../kit/notices.js";
import { go } from "../../../kit/router.js";
import { t } from "../../../kit/words.js";
import { linkPanel, pathTo } from "../../../parts/links.js";
import { rulesSummary } from "../../../parts/rules/summary.js";
import { lastSetup, nameInput } from "../../../parts/starting/setup.js";
import { changeSettings } from "../../../store/settings.js";
import { api } from "../../../transport/api.js";
import { forgetGame } from "../../../transport/game-sync.js";
import { server } from "../../../transport/server.js";
import { deliveryTrouble } from "../delivery.js";
import { moveSeat } from "../seats/dialogs.js";
import { inviteOf, isHostAway, seatBeside, seatRow } from "./seats.js";

/** @typedef {import("../session.js").Session} Session */
/** @typedef {import("../../../types.js").GameState} GameState */
/**
 * @typedef {object} Room
 * @property {Session} session
 * @property {string | null} invite
 * @property {string} level Of the next computer to be seated.
 * @property {string} drawn What the seats looked like when they were last drawn.
 * @property {boolean} isInviting The invitation has been asked for.
 * @property {Record<"status" | "invitation" | "seats" | "rules", HTMLElement>} parts
 */

/** @param {GameState} state */
const openSeats = ({ seats }) => seats.filter(({ kind }) => kind === "open").length;

/** @param {GameState} state */
const isHost = ({ seats, seat }) => seats[seat].host;

/** @param {GameState} state */
const hasCompany = ({ seats }) => seats.some(({ kind, local }) => kind === "human" && !local);

/** Draws the room, and answers with a function that brings it up to date. @param {HTMLElement} root @param {Session} session */
export function waitingRoom(root, session) {
  const parts = {
    status: h("p", { class: "note room" }),
    invitation: h("section", { class: "panel stack", hidden: true }),
    seats: h("div", { class: "stack" }),
    rules: h("div"),
  };
  const { invite } = session.game;
  /** @type {Room} */
  const room = { session, parts, invite, level: lastSetup().level, drawn: "", isInviting: false };
  fill(
    root,
    h("h1", null, t("room.title")),
    parts.status,
    parts.invitation,
    section(t("room.seats"), parts.seats, nameField(session)),
    section(t("house.rules"), parts.rules),
  );
  return () => update(room);
}

/** @param {Session} session */
function nameField(session) {
  const name = nameInput();
  name.addEventListener("change", () => {
    changeSettings({ name: name.value.trim() });
    session.act("", { name: name.value.trim() }, "PATCH").catch(report);
  });
  return field(t("new.your_name"), name);
}

/** @param {Room} room */
function update(room) {
  const { session, parts } = room;
  const { state } = session;
  const text = statusOf(session);
  if (text !== parts.status.textContent) announce(text);
  parts.status.textContent = text;
  const look = JSON.stringify([state.version, state.seats]);
  if (look === room.drawn) return;
  room.drawn = look;
  if (openSeats(state) > 0 && !room.isInviting) drawInvitation(room).catch(report);
  parts.invitation.hidden = openSeats(state) === 0 || !parts.invitation.hasChildNodes();
  const rows = state.seats.map((_, number) => seatRow(room, number));
  const list = h("ul", { class: "list" }, rows);
  refill(parts.seats, list, wayOn(session), isHost(state) && hostOptions(room), otherActions(room));
  fill(parts.rules, rulesSummary(state));
}

/** @param {Session} session */
function statusOf(session) {
  const { state, status } = session;
  const trouble = status === "lost" ? t("game.reconnecting") : deliveryTrouble(session);
  if (trouble) return trouble;
  if (openSeats(state) > 0) return t("room.waiting_for", { count: openSeats(state) });
  if (state.start === "ready") return t("room.waiting_rematch");
  return t(isHost(state) ? "room.all_here" : "room.waiting_host");
}

/** @param {Room} room */
async function drawInvitation(room) {
  room.isInviting = true;
  const invite = await inviteOf(room).catch((error) => {
    room.isInviting = false;
    throw error;
  });
  const { state } = room.session;
  const advice = state.seats.length > 2 ? "room.keep_open" : "room.may_leave";
  fill(
    room.parts.invitation,
    h("h2", null, t("room.invite")),
    linkPanel(pathTo(state, "join", invite), t("room.invite_link")),
    state.relay?.hosting && h("p", { class: "small muted" }, t(advice)),
  );
  room.parts.invitation.hidden = openSeats(state) === 0;
}

/** @param {string} key @param {string} label @param {() => unknown} action */
function button(key, label, action, look = "button") {
  return h("button", { class: look, "data-key": key, onclick: attempt(async () => action()) }, label);
}

/** A rematch starts when all have accepted it, and never without one of them. @param {Session} session */
function wayOn(session) {
  const { state } = session;
  /** @param {string} route @param {string} label */
  const main = (route, label) =>
    button(
      route,
      label,
      () => session.act(route, { randomness: session.randomness() }),
      "button primary big",
    );
  if (state.start === "ready")
    return !state.seats[state.seat].ready && main("/ready", t("ending.join_rematch"));
  return openSeats(state) === 0 && (isHost(state) || isHostAway(state)) && main("/start", t("room.start"));
}

/** @param {Room} room */
function hostOptions(room) {
  const { state } = room.session;
  /** @param {"partnerships" | "hints"} name @param {string} label */
  const setting = (name, label) =>
    toggle({
      label,
      checked: state[name],
      onchange: (on) => room.session.act("", { [name]: on }, "PATCH").catch(report),
    });
  return [
    openSeats(state) > 0 &&
      menu({
        label: t("new.level"),
        value: room.level,
        options: server.levels.map((value) => ({ value, label: t(`level.${value}`) })),
        onchange: (level) => (room.level = level),
      }),
    state.seats.length === 4 && setting("partnerships", t("new.partnerships")),
    setting("hints", t("new.hints")),
  ];
}

/** @param {Room} room */
function otherActions(room) {
  const { session } = room;
  const hasRoomBeside = openSeats(session.state) > (hasCompany(session.state) ? 0 : 1);
  return h(
    "div",
    { class: "row" },
    hasRoomBeside && button("beside", t("room.beside"), () => seatBeside(room)),
    button("move", t("game.move_seat"), () => moveSeat(session)),
    button("leave", t("room.leave"), () => leave(session)),
  );
}

/** @param {Session} session */
async function leave(session) {
  const { id, relay } = session.state;
  if (relay?.hosting && hasCompany(session.state) && !(await confirmed(t("relay.closing"), t("room.leave"))))
    return;
  const tokens = (session.game.tokens ?? [session.token]).flatMap((token) => token ?? []);
  for (const token of tokens) await api(`/api/tables/${id}/leave`, { token, body: {} });
  forgetGame(id);
  go("/");
}
