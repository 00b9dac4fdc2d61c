/** The waiting room: who is here, how to invite the rest, and the rules. */

import { field, menu, toggle } from "../lib/controls.js";
import { confirmed } from "../lib/dialog.js";
import { fill, h, refill } from "../lib/dom.js";
import { forgetGame } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { announce, attempt, report } from "../lib/notices.js";
import { go } from "../lib/router.js";
import { server } from "../lib/server.js";
import { changeSettings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { rulesSummary } from "../rules/summary.js";
import { linkPanel } from "./links.js";
import { seatNames } from "./naming.js";
import { lastSetup, nameInput } from "./setup.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session @param {number} number */
function seatRow(session, number) {
  const { state } = session;
  const { kind, level, host, ready, away } = state.seats[number];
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
  const seatTo = (/** @type {string} */ player) => session.act(`/seats/${number}`, { player }, "PUT");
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
  const movable = hosting && number !== state.seat && !session.game.tokens;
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
        state.partnerships &&
          !partner &&
          kind !== "open" &&
          button(t("room.make_partner"), () =>
            session.act("/swap", { seats: [number, (state.seat + 2) % 4] }),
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
  const { id, invite } = session.game;
  chosenLevel ||= lastSetup().level;
  const status = h("p", { class: "note" });
  const seats = h("div", { class: "stack" });
  const rules = h("div");
  const invitation = h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("room.invite")),
    invite && linkPanel(`/join/${id}/${invite}`, t("room.invite_link")),
  );
  const name = nameInput();
  name.addEventListener("change", () => {
    changeSettings({ name: name.value.trim() });
    session.act("", { name: name.value.trim() }, "PATCH").catch(report);
  });
  const start = attempt(() => session.act("/start", { randomness: session.randomness() }));
  const leave = attempt(async () => {
    await session.ask("/leave");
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
    invitation.hidden = count === 0 || !invite;
    refill(
      seats,
      h(
        "ul",
        { class: "list" },
        state.seats.map((_, number) => seatRow(session, number)),
      ),
      hosting &&
        count === 0 &&
        h("button", { class: "button primary big", "data-key": "start", onclick: start }, t("room.start")),
      hosting
        ? hostOptions(session)
        : h("button", { class: "button", "data-key": "leave", onclick: leave }, t("room.leave")),
    );
    fill(rules, rulesSummary(state));
  };
}
