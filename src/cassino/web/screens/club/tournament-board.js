/** How a tournament stands, for a member's phone and for the screen in the room. */

import { all, h } from "../../kit/dom.js";
import { clockText, t } from "../../kit/words.js";
import { figure, ranking, termsText } from "./pieces.js";

/** @typedef {import("#api").TournamentJson} Tournament */

/** For `JSON.stringify`: the page counts the seconds down itself. @param {string} key @param {unknown} value */
export const withoutClock = (key, value) => (key === "seconds_left" ? value === null : value);

/** @param {HTMLElement} clock */
function tick(clock) {
  const seconds = Math.max(0, Math.ceil((Number(clock.dataset.ends) - Date.now()) / 1000));
  const time = clockText(seconds);
  clock.textContent = t("club.time_left", { time });
  return clock;
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function runClocks(root, signal) {
  const timer = setInterval(() => all(root, "[data-ends]").map(tick), 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {Tournament} tournament */
export function heading({ phase, round, rounds, seconds_left, system, duplicate, terms, minutes, places }) {
  const winners = places.filter(({ place }) => place === 1).map(({ name }) => name);
  const stage =
    phase === "over" && round > 0
      ? t("club.tournament_won", { names: winners, count: winners.length })
      : t(`club.phase.${phase}`, { round, rounds, count: places.length });
  const facts = [
    t(`club.system.${system}`),
    duplicate && t("club.duplicate"),
    termsText(terms),
    minutes && t("club.minutes", { count: minutes }),
  ];
  return [
    h(
      "p",
      { class: "spread club-stage" },
      h("b", { role: "status" }, stage),
      seconds_left !== null && tick(h("b", { role: "timer", "data-ends": Date.now() + 1000 * seconds_left })),
    ),
    h("p", { class: "small muted" }, facts.filter(Boolean).join(" · ")),
  ];
}

/** @param {import("#api").PairingJson} pairing */
function outcome({ names, is_over, points, is_struck }) {
  if (names.length === 1) return t("club.bye");
  if (is_struck) return t("club.pairing_struck");
  if (points) return points.map((each) => (each === 0.5 ? "½" : each)).join("–");
  return t(is_over ? "club.pairing_over" : "club.pairing_playing");
}

/** @param {Tournament} tournament */
export function pairingList({ pairings }) {
  const items = pairings.map((pairing) =>
    h(
      "li",
      null,
      h("span", null, pairing.names[0]),
      h("b", { class: pairing.points ? null : "small muted" }, outcome(pairing)),
      h("span", null, pairing.names[1]),
    ),
  );
  return items.length > 0 && h("ol", { class: "pairings" }, items);
}

/** @param {Tournament} tournament @param {number} [you] */
export function placesTable({ places, round, duplicate }, you) {
  if (round === 0)
    return h(
      "ul",
      { class: "entrants" },
      places.map(({ name }) => h("li", null, name)),
    );
  const headings = [
    t("club.column.place"),
    t("club.column.name"),
    t("club.column.points"),
    t(duplicate ? "club.column.over_field" : "club.column.margin"),
  ];
  const rows = places.map(({ member, name, place, points, margin, has_withdrawn }) => ({
    cells: [
      place,
      has_withdrawn ? t("club.has_withdrawn", { name }) : name,
      figure(points),
      figure(margin, true),
    ],
    isYours: member === you,
  }));
  return ranking(headings, rows);
}
