/** The club's tournament: entering it, and running it. */

import { choice, menu, toggle } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { h, section } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { linkPanel } from "../../parts/links.js";
import { askClub } from "../../transport/clubs.js";
import { button, carefulButton, openForm, textField } from "./pieces.js";
import { heading, pairingList, placesTable } from "./tournament-board.js";

/** @typedef {import("./pieces.js").Visit} Visit */
/** @typedef {import("#api").TournamentJson} Tournament */

const CHOICES = {
  rounds: [3, 4, 5, 6, 7, 9],
  hands: [1, 2, 3, 4, 6, 8],
  minutes: [10, 15, 20, 30, 45, 60, 90],
};

/** @param {Visit} visit */
async function openAnnouncing({ act }) {
  const title = textField(t("club.its_name"));
  const wanted = { system: "swiss", duplicate: false, rounds: 0, hands: 0, minutes: 0 };
  /** @param {keyof typeof CHOICES} name @param {string} label @param {string} usual @param {string} key Words the numbers. */
  const number = (name, label, usual, key) =>
    menu({
      label,
      value: "0",
      options: [0, ...CHOICES[name]].map((count) => ({
        value: String(count),
        label: count ? t(key, { count }) : usual,
      })),
      onchange: (value) => Object.assign(wanted, { [name]: Number(value) }),
    });
  const rounds = number("rounds", t("club.rounds"), t("club.rounds_usual"), "club.round_count");
  function announce() {
    const { rounds, hands, minutes } = wanted;
    return act("POST", "/tournament", {
      ...wanted,
      title: title.text(),
      rounds: rounds || null,
      hands: hands || null,
      minutes: minutes || null,
    });
  }
  openForm(
    t("club.new_tournament"),
    t("club.announce"),
    announce,
    title.element,
    choice({
      label: t("club.pairing"),
      value: wanted.system,
      options: ["swiss", "round_robin"].map((value) => ({ value, label: t(`club.system.${value}`) })),
      onchange(system) {
        wanted.system = system;
        rounds.hidden = system !== "swiss";
      },
    }),
    rounds,
    number("hands", t("club.game_length"), t("club.length_usual"), "length.hands"),
    number("minutes", t("club.round_time"), t("club.no_limit"), "club.minutes"),
    toggle({
      label: t("club.duplicate"),
      checked: false,
      onchange: (duplicate) => Object.assign(wanted, { duplicate }),
    }),
    h("p", { class: "small muted" }, t("club.duplicate_about")),
  );
}

/** @param {Visit} visit @param {Tournament} tournament */
async function openEntrants({ club, act }, { places }) {
  const switches = club.members.map(({ member, name }) => {
    let isIn = places.some((it) => it.member === member && !it.has_withdrawn);
    const label = () => t(isIn ? "club.withdraw" : "club.enter");
    const change = button(label(), async () => {
      await act(isIn ? "DELETE" : "PUT", `/tournament/entrants/${member}`);
      isIn = !isIn;
      change.textContent = label();
    });
    return h("li", { class: "spread" }, name, change);
  });
  openDialog(t("club.entrants"), h("ul", { class: "club-list" }, switches));
}

/** @param {Visit} visit */
async function openScreenLink({ club }) {
  const { screen } = await askClub(club.id, "/links", { method: "POST" });
  openDialog(
    t("club.screen"),
    h("p", null, t("club.screen_about")),
    linkPanel(`/club/${club.id}/screen/${screen}`, t("club.screen")),
  );
}

/** @param {Visit} visit @param {Tournament} tournament */
function organising(visit, tournament) {
  const { act } = visit;
  const round = tournament.round + 1;
  return [
    tournament.phase === "playing"
      ? carefulButton(t("club.call_time"), t("club.call_time_about"), () =>
          act("DELETE", "/tournament/round"),
        )
      : button(
          t("club.start_round", { round }),
          () => act("POST", "/tournament/round", { round }),
          "primary",
        ),
    button(t("club.entrants"), () => openEntrants(visit, tournament)),
    button(t("club.screen"), () => openScreenLink(visit)),
    carefulButton(t("club.stop_tournament"), t("club.stop_tournament_about"), () =>
      act("DELETE", "/tournament"),
    ),
  ];
}

/** @param {Visit} visit @param {Tournament} tournament */
function current(visit, tournament) {
  const { club, organises, act } = visit;
  const path = `/tournament/entrants/${club.you}`;
  const isIn = tournament.places.some(({ member, has_withdrawn }) => member === club.you && !has_withdrawn);
  const actions = tournament.phase !== "over" && [
    club.may_enter && button(t("club.enter"), () => act("PUT", path), "primary", path),
    organises && organising(visit, tournament),
    isIn && carefulButton(t("club.withdraw"), t("club.withdraw_about"), () => act("DELETE", path), path),
  ];
  return section(
    tournament.title,
    heading(tournament),
    actions && h("div", { class: "row club-actions" }, actions),
    pairingList(tournament),
    placesTable(tournament, club.you),
  );
}

/** @param {Visit} visit @param {number} number */
async function openPast({ club }, number) {
  /** @type {Tournament} */
  const tournament = await askClub(club.id, `/tournaments/${number}`);
  openDialog(tournament.title, heading(tournament), placesTable(tournament, club.you));
}

/** @param {Visit} visit */
export function tournamentTab(visit) {
  const { tournament, past_tournaments } = visit.club;
  const isFree = !tournament || tournament.phase === "over";
  const past = [...past_tournaments]
    .reverse()
    .map(({ number, title }) => button(title, () => openPast(visit, number), "", `past ${number}`));
  return [
    tournament && (!isFree || tournament.round > 0)
      ? current(visit, tournament)
      : h("p", { class: "note" }, t("club.no_tournament")),
    visit.organises && isFree && button(t("club.new_tournament"), () => openAnnouncing(visit), "primary big"),
    past.length > 0 && section(t("club.past_tournaments"), h("div", { class: "row" }, past)),
  ];
}
