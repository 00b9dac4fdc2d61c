/** The club's results, newest first. */

import { openDialog } from "../../kit/dialog.js";
import { h, section } from "../../kit/dom.js";
import { language, list, t } from "../../kit/words.js";
import { askClub } from "../../transport/clubs.js";
import { button } from "./pieces.js";

/** @typedef {import("./pieces.js").Visit} Visit */
/** @typedef {import("#api").ClubResult} Result */

/** @param {Result} result */
export function resultText({ sides, totals, winners, marks, time, sender }) {
  const scores = sides.map((names, side) => [
    side > 0 && " · ",
    h(winners.includes(side) ? "b" : "span", null, `${list(names)} ${totals[side]}`),
  ]);
  const day = new Date(time * 1000).toLocaleDateString(language(), { dateStyle: "medium" });
  const winner =
    winners.length === 1
      ? t("club.won_by", { names: sides[winners[0]], count: sides[winners[0]].length })
      : t("club.drawn");
  const notes = [
    winner,
    day,
    sender && t("club.sent_by", { name: sender }),
    ...marks.map((mark) => t(`club.mark.${mark}`)),
  ];
  return h(
    "span",
    { class: marks.length > 0 ? "club-result marked" : "club-result" },
    h("span", null, scores),
    h("small", { class: "muted" }, notes.filter(Boolean).join(" · ")),
  );
}

/** @param {Visit} visit @param {Result} result @returns {HTMLElement} */
function resultItem(visit, result) {
  const { id, marks, season } = result;
  const struck = !marks.includes("struck");
  async function strike() {
    await visit.act("PATCH", `/results/${id}`, { struck });
    const now = struck
      ? [...marks, /** @type {const} */ ("struck")]
      : marks.filter((mark) => mark !== "struck");
    item.replaceWith(resultItem(visit, { ...result, marks: now }));
  }
  const mayStrike = visit.organises && season === visit.club.seasons.at(-1)?.number;
  const item = h(
    "li",
    { class: "spread" },
    resultText(result),
    mayStrike && button(t(struck ? "club.strike" : "club.restore"), strike, "quiet", id),
  );
  return item;
}

/** @param {Visit} visit @param {number} before */
async function openEarlier(visit, before) {
  const items = h("ul", { class: "club-list" });
  let oldest = before;
  async function load() {
    /** @type {import("#api").ClubResults} */
    const { results } = await askClub(visit.club.id, `/results/before/${oldest}`);
    items.append(...results.map((result) => resultItem(visit, result)));
    oldest = results.at(-1)?.number ?? 1;
    more.hidden = oldest === 1;
  }
  const more = button(t("club.earlier"), load);
  await load();
  openDialog(t("club.earlier"), items, more);
}

/** @param {Visit} visit */
export function resultsSection(visit) {
  const { results } = visit.club;
  const oldest = results.at(-1)?.number ?? 1;
  return section(
    t("club.results"),
    h(
      "ul",
      { class: "club-list" },
      results.map((result) => resultItem(visit, result)),
    ),
    oldest > 1 && button(t("club.earlier"), () => openEarlier(visit, oldest)),
    h(
      "p",
      { class: "small muted" },
      t("club.real_table"),
      " ",
      h("a", { href: "#/score" }, t("keeper.title")),
    ),
  );
}
