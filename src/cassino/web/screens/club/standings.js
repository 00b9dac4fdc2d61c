/** The season's standings, each pair's record, and the seasons before. */

import { openDialog } from "../../kit/dialog.js";
import { h, section } from "../../kit/dom.js";
import { download } from "../../kit/share.js";
import { t } from "../../kit/words.js";
import { askClub } from "../../transport/clubs.js";
import { button, openForm, ranking, textField } from "./pieces.js";
import { resultsSection } from "./results.js";

/** @typedef {import("./pieces.js").Visit} Visit */
/** @typedef {import("#api").ClubPage} Club */

/** @param {Club} club @param {number} season @returns {Promise<import("#api").SeasonJson>} */
const askSeason = (club, season) => askClub(club.id, `/seasons/${season}`);

/** @param {Club} club @param {number} season @param {import("#api").StandingsLine} line */
async function openRecord(club, season, { member, name }) {
  const { standings } = await askSeason(club, season);
  const against = standings.find((it) => it.member === member)?.against ?? [];
  const headings = [
    t("club.column.played"),
    t("club.column.against"),
    t("club.column.won"),
    t("club.column.drawn"),
    t("club.column.lost"),
  ];
  const rows = against.map(({ name, won, drawn, lost }) => ({
    cells: [won + drawn + lost, name, won, drawn, lost],
  }));
  openDialog(name, ranking(headings, rows));
}

/** @param {Club} club @param {number} season @param {readonly import("#api").StandingsLine[]} standings */
function standingsTable(club, season, standings) {
  const played = standings.filter((line) => line.played > 0);
  if (played.length === 0) return h("p", { class: "muted" }, t("club.no_games"));
  const headings = [
    t("club.column.place"),
    t("club.column.name"),
    t("club.column.played"),
    t("club.column.won"),
    t("club.column.rating"),
  ];
  const rows = played.map((line, index) => {
    const name = button(line.name, () => openRecord(club, season, line), "quiet", `line ${line.member}`);
    return {
      cells: [index + 1, name, line.played, line.won, line.rating],
      isYours: line.member === club.you,
    };
  });
  // Reading an answer as text drops the mark by which a spreadsheet knows UTF-8.
  const save = async () =>
    download(`cassino-season-${season}.csv`, `\ufeff${await askClub(club.id, `/seasons/${season}/csv`)}`);
  return [ranking(headings, rows), h("div", { class: "row" }, button(t("club.download"), save))];
}

/** @param {Club} club @param {number} number */
async function openSeason(club, number) {
  const { title, standings } = await askSeason(club, number);
  openDialog(title, standingsTable(club, number, standings));
}

/** @param {Visit} visit */
async function openNewSeason({ act }) {
  const title = textField(t("club.season_name"), "", false);
  const begin = () => act("POST", "/seasons", { title: title.text() });
  openForm(
    t("club.new_season"),
    t("club.new_season"),
    begin,
    h("p", null, t("club.new_season_about")),
    title.element,
  );
}

/** @param {Visit} visit */
export function standingsTab(visit) {
  const { club, organises } = visit;
  const [season, ...past] = [...club.seasons].reverse();
  const others = [
    ...past.map(({ number, title }) => button(title, () => openSeason(club, number), "", `season ${number}`)),
    ...(organises ? [button(t("club.new_season"), () => openNewSeason(visit))] : []),
  ];
  return [
    section(season.title, standingsTable(club, season.number, club.standings)),
    resultsSection(visit),
    others.length > 0 && section(t("club.seasons"), h("div", { class: "row" }, others)),
  ];
}
