/** The waiting room's seats: who is in each, and what this person may do about it. */

import { field } from "../../../kit/controls.js";
import { confirmed, openDialog } from "../../../kit/dialog.js";
import { h } from "../../../kit/dom.js";
import { icon } from "../../../kit/icons.js";
import { attempt } from "../../../kit/notices.js";
import { showPage } from "../../../kit/router.js";
import { t } from "../../../kit/words.js";
import { askForSeat, prepareToAsk } from "../../../parts/starting/asking.js";
import { nameInput } from "../../../parts/starting/setup.js";
import { tokensAt } from "../../../store/games.js";
import { randomHex } from "../../../store/pledges.js";
import { seatNames } from "../../../table/seats/naming.js";
import { api } from "../../../transport/api.js";
import { refreshGame } from "../../../transport/game-sync.js";

/** @typedef {import("./waiting.js").Room} Room */
/** @typedef {import("../../../types.js").GameState} GameState */
/** @typedef {[label: string, action: () => Promise<unknown> | unknown]} Choice */

/** Then any guest may fill the seats and start. @param {GameState} state */
export const isHostAway = ({ seats }) => seats.some(({ host, can_stand_in }) => host && can_stand_in);

/** @param {GameState} state */
const partnerOf = ({ sides, side, seat }) => sides[side].find((other) => other !== seat);

/** @param {Room} room */
export async function inviteOf(room) {
  room.invite ??= (await room.session.ask("/invite")).invite;
  return room.invite;
}

/** @param {Room} room @param {number} number @param {string} player */
function assign({ session }, number, player) {
  return session.act(`/seats/${number}`, { player, was: session.state.seats[number].occupant }, "PUT");
}

/** @param {Room} room @param {number} number */
async function vacate(room, number) {
  const { state } = room.session;
  const { kind, local, occupant } = state.seats[number];
  const question = t("room.remove_question", { name: seatNames(state)[number] });
  if (kind === "human" && !(await confirmed(question, t("app.remove")))) return;
  await room.session.act(`/seats/${number}`, { player: "human", was: occupant }, "PUT");
  if (local) await reseat(state.id);
}

/** @param {Room} room @param {number} number */
function makePartner({ session }, number) {
  const seats = [number, Number(partnerOf(session.state))];
  return session.act("/swap", { seats, was: seats.map((seat) => session.state.seats[seat].occupant) });
}

/** The page is drawn again, since a session's seats are fixed. @param {string} id */
async function reseat(id) {
  await refreshGame(id);
  showPage();
}

/** Seats another person, who will be passed this device for their turns. @param {Room} room */
export function seatBeside(room) {
  const { id } = room.session.state;
  const [name, purpose] = [nameInput(""), `beside ${randomHex()}`];
  prepareToAsk();
  const sit = attempt(async () => {
    const body = { invite: await inviteOf(room), name: name.value.trim(), beside: tokensAt(id) };
    await askForSeat(id, purpose, (token) => api(`/api/tables/${id}/join`, { body: { ...body, token } }));
    dialog.close();
    showPage();
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    sit(event);
  };
  const button = h("button", { class: "button primary" }, t("room.beside_sit"));
  const form = h("form", { class: "stack", onsubmit }, field(t("room.beside_name"), name), button);
  const dialog = openDialog(t("room.beside"), h("p", null, t("room.beside_about")), form);
  name.focus();
}

/** @param {Room} room @param {number} number @returns {Choice[]} */
function choicesAt(room, number) {
  const { state } = room.session;
  const { kind } = state.seats[number];
  const isHost = state.seats[state.seat].host;
  if (number === state.seat || !(isHost || (kind !== "human" && isHostAway(state)))) return [];
  if (kind === "open") return [[t("room.add_computer"), () => assign(room, number, room.level)]];
  /** @type {Choice[]} */
  const choices = [[t("app.remove"), () => vacate(room, number)]];
  if (isHost && state.partnerships && number !== partnerOf(state))
    choices.unshift([t("room.make_partner"), () => makePartner(room, number)]);
  return choices;
}

/** @param {GameState} state @param {number} number */
function badgesAt(state, number) {
  const { kind, level, host, ready, away, local } = state.seats[number];
  return [
    host && t("room.host"),
    level && t(`level.${level}`),
    local && number !== state.seat && t("room.on_this_device"),
    number === partnerOf(state) && t("room.your_partner"),
    kind === "human" && away && t("game.away"),
    kind === "human" && state.start === "ready" && t(ready ? "room.ready" : "room.not_ready"),
  ].filter(Boolean);
}

/** @param {Room} room @param {number} number */
export function seatRow(room, number) {
  const { state } = room.session;
  const { kind } = state.seats[number];
  const id = `seat-${number}`;
  const buttons = choicesAt(room, number).map(([label, action]) => {
    const onclick = attempt(async () => action());
    return h(
      "button",
      { class: "button", "data-key": `${id}-${label}`, "aria-describedby": id, onclick },
      label,
    );
  });
  return h(
    "li",
    { class: "room-seat", "data-kind": kind },
    icon(kind === "computer" ? "computer" : "person"),
    h(
      "span",
      { class: "grow" },
      h("bdi", { id }, kind === "open" ? t("room.open_seat") : seatNames(state)[number]),
      h("small", null, badgesAt(state, number).join(" · ")),
    ),
    buttons.length > 0 && h("span", { class: "row" }, buttons),
  );
}
