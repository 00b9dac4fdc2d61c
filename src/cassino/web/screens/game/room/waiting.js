/** The waiting room: who is here, how to invite the rest, and the rules. */

import { field, menu, toggle } from "../../../kit/controls.js";
import { confirmed } from "../../../kit/dialog.js";
import { fill, h, refill } from "../../../kit/dom.js";
import { icon } from "../../../kit/icons.js";
import { announce, attempt, report } from "../../../kit/notices.js";
import { go } from "../../../kit/router.js";
import { t } from "../../../kit/words.js";
import { rulesSummary } from "../../../parts/rules/summary.js";
import { lastSetup, nameInput } from "../../../parts/starting/setup.js";
import { changeSettings } from "../../../store/settings.js";
import { seatNames } from "../../../table/seats/naming.js";
import { api } from "../../../transport/api.js";
import { forgetGame } from "../../../transport/game-sync.js";
import { server } from "../../../transport/server.js";
import { moveSeat } from "../seats/dialogs.js";
import { linkPanel } from "../seats/links.js";

/** @typedef {import("../session.js").Session} Session */

/** Then any guest may fill the seats and start. @param {Session["state"]} state */
const isHostAway = ({ seats }) => seats.some(({ host, can_stand_in }) => host && can_stand_in);

/** @param {Session} session @param {number} number */
function seatRow(session, number) {
  const { state } = session;
  const { kind, level, host, ready, away, occupant } = state.seats[number];
  const hosting = state.seats[state.seat].host;
  const name = kind === "open" ? t("room.open_seat") : seatNames(state)[number];
  const partner = state.partnerships && number === (state.seat + 2) % 4;
  const rematch = state.start === "ready";
  /** @param {string} label  @param {() => Promise<unknown>} action */
  const button = (label, action) =>
    h(
      "button",
      {
        class: "button",
        "data-key": `seat-${number}-${label}`,
        "aria-describedby": `seat-${number}`,
        onclick: attempt(action),
      },
      label,
    );
  const seatTo = (/** @type {string} */ player) =>
    session.act(`/seats/${number}`, { player, was: occupant }, "PUT");
  const vacate = async () => {
    if (kind === "computer" || (await confirmed(t("room.remove_question", { name }), t("app.remove"))))
      await seatTo("human");
  };
  const badges = [
    host && t("room.host"),
    level && t(`level.${level}`),
    partner && t("room.your_partner"),
    kind === "human" && away && t("game.away"),
    kind === "human" && rematch && t(ready ? "room.ready" : "room.not_ready"),
  ];
  const opposite = (state.seat + 2) % 4;
  const movable = (hosting || (kind !== "human" && isHostAway(state))) && !state.seats[number].local;
  return h(
    "li",
    { class: "room-seat", "data-kind": kind },
    icon(kind === "computer" ? "computer" : "person"),
    h(
      "span",
      { class: "grow" },
      h("bdi", { id: `seat-${number}` }, name),
      h("small", null, badges.filter(Boolean).join(" · ")),
    ),
    movable &&
      h(
        "span",
        { class: "row" },
        hosting &&
          state.partnerships &&
          !partner &&
          kind !== "open" &&
          button(t("room.make_partner"), () =>
            session.act("/swap", {
              seats: [number, opposite],
              was: [occupant, state.seats[opposite].occupant],
            }),
          ),
        kind === "open"
          ? button(t("room.add_computer"), () => seatTo(chosenLevel))
          : button(t("app.remove"), vacate),
      ),
  );
}

let chosenLevel = "";

/** @param {Session} session */
function hostOptions(session) {
  const { seats, hints, partnerships } = session.state;
  /** @param {string} name */
  const patch = (name) => (/** @type {boolean} */ on) =>
    session.act("", { [name]: on }, "PATCH").catch(report);
  return [
    seats.some(({ kind }) => kind === "open") &&
      menu({
        label: t("new.level"),
        value: chosenLevel,
        options: server.levels.map((value) => ({ value, label: t(`level.${value}`) })),
        onchange: (level) => (chosenLevel = level),
      }),
    seats.length === 4 &&
      toggle({ label: t("new.partnerships"), checked: partnerships, onchange: patch("partnerships") }),
    toggle({ label: t("new.hints"), checked: hints, onchange: patch("hints") }),
  ];
}

/** Draws the room, and answers with a function that brings it up to date. @param {HTMLElement} root @param {Session} session */
export function waitingRoom(root, session) {
  const { id } = session.game;
  chosenLevel ||= lastSetup().level;
  const status = h("p", { class: "note" });
  const seats = h("div", { class: "stack" });
  const rules = h("div");
  const invitation = h("section", { class: "panel stack", hidden: true });
  const showInvitation = attempt(async () => {
    const invite = session.game.invite ?? (await session.ask("/invite")).invite;
    fill(
      invitation,
      h("h2", null, t("room.invite")),
      linkPanel(`/join/${id}/${invite}`, t("room.invite_link")),
    );
    invitation.hidden = !session.state.seats.some(({ kind }) => kind === "open");
  });
  const accept = attempt(() => session.act("/ready", { randomness: session.randomness() }));
  const name = nameInput();
  name.addEventListener("change", () => {
    changeSettings({ name: name.value.trim() });
    session.act("", { name: name.value.trim() }, "PATCH").catch(report);
  });
  const start = attempt(() => session.act("/start", { randomness: session.randomness() }));
  const leave = attempt(async () => {
    const path = /** @type {const} */ (`/api/tables/${id}/leave`);
    for (const token of session.game.tokens ?? [session.token])
      if (token) await api(path, { token, body: {} });
    forgetGame(id);
    go("/");
  });
  fill(
    root,
    h("h1", null, t("room.title")),
    status,
    invitation,
    h(
      "section",
      { class: "panel stack" },
      h("h2", null, t("room.seats")),
      seats,
      field(t("new.your_name"), name),
    ),
    h("section", { class: "panel stack" }, h("h2", null, t("house.rules")), rules),
  );

  let drawn = "";
  return () => {
    const { state } = session;
    const hosting = state.seats[state.seat].host;
    const count = state.seats.filter(({ kind }) => kind === "open").length;
    const full =
      state.start === "ready" ? "room.waiting_rematch" : hosting ? "room.all_here" : "room.waiting_host";
    const text = t(session.status === "lost" ? "game.reconnecting" : count ? "room.waiting_for" : full, {
      count,
    });
    if (text !== status.textContent) announce(text);
    status.textContent = text;
    const look = JSON.stringify([state.version, state.seats]);
    if (look === drawn) return;
    drawn = look;
    if (invitation.hasChildNodes()) invitation.hidden = count === 0;
    else if (count > 0) showInvitation();
    // A rematch starts when all have accepted it, and never without one of them.
    const mayStart = count === 0 && state.start !== "ready" && (hosting || isHostAway(state));
    const mayAccept = state.start === "ready" && !state.seats[state.seat].ready;
    refill(
      seats,
      h(
        "ul",
        { class: "list" },
        state.seats.map((_, number) => seatRow(session, number)),
      ),
      mayAccept &&
        h(
          "button",
          { class: "button primary big", "data-key": "accept", onclick: accept },
          t("ending.join_rematch"),
        ),
      mayStart &&
        h("button", { class: "button primary big", "data-key": "start", onclick: start }, t("room.start")),
      hosting && hostOptions(session),
      h(
        "div",
        { class: "row" },
        h(
          "button",
          { class: "button", "data-key": "move", onclick: attempt(() => moveSeat(session)) },
          t("game.move_seat"),
        ),
        h("button", { class: "button", "data-key": "leave", onclick: leave }, t("room.leave")),
      ),
    );
    fill(rules, rulesSummary(state));
  };
}
