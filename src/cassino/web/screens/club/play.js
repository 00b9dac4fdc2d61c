/** Finding a game at the club, and your games there. */

import { choice, toggle } from "../../kit/controls.js";
import { h, section } from "../../kit/dom.js";
import { go } from "../../kit/router.js";
import { list, t } from "../../kit/words.js";
import { ruleBook } from "../../parts/rules/rules.js";
import { seatingText } from "../../parts/rules/summary.js";
import { lastSetup, startGame } from "../../parts/starting/setup.js";
import { listClubGame } from "../../transport/clubs.js";
import { button, openForm, rulesOf, termsText } from "./pieces.js";
import { resultText } from "./results.js";
import { rulesFields } from "./rules-fields.js";

/** @typedef {import("./pieces.js").Visit} Visit */

const MOST_NAMED = 30;

/** @param {Visit} visit */
async function openOtherTable({ club, organises, act }) {
  const [rules, book] = await Promise.all([rulesFields(rulesOf(club.terms), club.terms.target), ruleBook()]);
  const seatings = book.player_counts.flatMap((players) =>
    (players === 4 ? [true, false] : [false]).map((partnerships) => ({ players, partnerships })),
  );
  const wanted = { seating: seatings[0], slow: false, hints: false, sits: true };
  /** @param {"slow" | "hints" | "sits"} name @param {string} label */
  const flag = (name, label) =>
    toggle({ label, checked: wanted[name], onchange: (on) => Object.assign(wanted, { [name]: on }) });
  function open() {
    const { seating, slow, hints, sits } = wanted;
    return act("POST", sits ? "/seek" : "/tables", {
      ...rules.chosen,
      ...seating,
      hints,
      pace: slow ? "slow" : "live",
    });
  }
  openForm(
    t("club.other_table"),
    t("club.open_table"),
    open,
    choice({
      label: t("club.company"),
      value: wanted.seating,
      options: seatings.map((value) => ({ value, label: seatingText(value.players, value.partnerships) })),
      onchange: (seating) => Object.assign(wanted, { seating }),
    }),
    rules.picker,
    rules.target,
    h(
      "div",
      null,
      flag("slow", t("club.slow")),
      flag("hints", t("club.allow_hints")),
      organises && flag("sits", t("club.sit_too")),
    ),
  );
}

/** @param {Visit} visit */
function finding(visit) {
  const { club, act } = visit;
  const here = club.members.filter((it) => it.here && it.member !== club.you).map(({ name }) => name);
  const presence =
    here.length > MOST_NAMED
      ? t("club.many_here", { count: here.length })
      : t("club.here", { names: here, count: here.length });
  const setup = {
    ...lastSetup(),
    mode: /** @type {const} */ ("computer"),
    players: 2,
    target: club.terms.target,
    hands: club.terms.hands,
  };
  const waiting = [
    h("p", { role: "status" }, h("b", null, t("club.waiting")), " ", t("club.waiting_about")),
    h(
      "div",
      { class: "row" },
      button(t("club.meanwhile"), () => startGame(setup, rulesOf(club.terms)), "primary"),
      button(t("club.stop_waiting"), () => act("DELETE", "/seek"), "", "seek"),
    ),
  ];
  const offer = [
    button(t("club.find_game"), () => act("POST", "/seek", {}), "primary big", "seek"),
    h(
      "div",
      { class: "spread" },
      h("span", { class: "small muted" }, termsText(club.terms)),
      button(t("club.other_table"), () => openOtherTable(visit)),
    ),
  ];
  return h(
    "section",
    { class: "panel stack" },
    h("p", null, here.length > 0 ? presence : t("club.alone")),
    club.open_tables.some(({ seat }) => seat !== null) ? waiting : offer,
  );
}

/** @param {Visit} visit @param {import("#api").OpenTableJson} table */
function openTable({ organises, act }, { number, terms, seats, seat: own }) {
  const path = `/tables/${number}`;
  const places = seats.map((name, seat) => {
    if (name !== null) return h("b", { class: "sitter" }, name);
    // Only partners have a reason to change seats.
    if (own !== null && !terms.partnerships) return h("span", { class: "muted" }, t("room.open_seat"));
    return button(t("club.sit"), () => act("POST", path, { seat }), "", `${path}/${seat}`);
  });
  const sides = terms.partnerships
    ? [[places[0], places[2]], h("span", { class: "muted" }, t("club.versus")), [places[1], places[3]]]
    : places;
  return h(
    "li",
    { class: "stack" },
    h("span", { class: "small muted" }, termsText(terms)),
    h(
      "div",
      { class: "row" },
      sides,
      organises && button(t("club.close_table"), () => act("DELETE", path), "quiet", path),
    ),
  );
}

/** @param {import("#api").OwnGame} game */
function ownGame(game) {
  const open = () => listClubGame(game).then(() => go(`/table/${game.id}`));
  const names = game.names.filter((_, seat) => seat !== game.seat);
  return h(
    "li",
    { class: "spread" },
    game.result ? resultText(game.result) : h("b", null, list(names)),
    button(t(game.is_over ? "club.see_game" : "club.to_table"), open, game.is_over ? "" : "primary", game.id),
  );
}

/** @param {Visit} visit */
export function playTab(visit) {
  const { games, open_tables, tournament, may_enter, you } = visit.club;
  /** @param {string} title @param {HTMLElement[]} items */
  const listed = (title, items) => items.length > 0 && section(title, h("ul", { class: "club-list" }, items));
  const enter = () => visit.act("PUT", `/tournament/entrants/${you}`);
  return [
    listed(t("club.games_in_play"), games.filter((game) => !game.is_over).map(ownGame)),
    may_enter &&
      h(
        "p",
        { class: "note spread" },
        t("club.takes_entries", { title: tournament?.title }),
        button(t("club.enter"), enter),
      ),
    finding(visit),
    listed(
      t("club.open_tables"),
      open_tables.map((table) => openTable(visit, table)),
    ),
    listed(t("club.finished_games"), games.filter((game) => game.is_over).map(ownGame)),
  ];
}
