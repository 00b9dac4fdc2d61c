/** The daily deal: today's try, the streak and the calendar. */

import { fill, h, refill } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { attempt } from "../../kit/notices.js";
import { go } from "../../kit/router.js";
import { language, t } from "../../kit/words.js";
import { openDeal } from "../../parts/starting/set-deal.js";
import { dailies, noteDay, streak, thisMoment, today } from "../../store/days.js";
import { isUnfinished, loadGame } from "../../store/games.js";
import { characterName } from "../../table/seats/characters.js";
import { dateText, points } from "./compare.js";

const WEEK = 7;
const A_MONDAY = Date.UTC(2024, 0, 1);
const DAY_MS = 86_400_000;

/** @param {string} date */
const tryAt = (date) => loadGame(dailies()[date]?.id ?? "");

/** Goes on with a day's try, shows how it went, or deals it. Only today's first try counts. @param {string} date */
async function visit(date) {
  const game = await tryAt(date);
  if (game && isUnfinished(game)) return go(`/table/${game.id}`);
  if (game?.hands) return go(`/compare/${game.id}`);
  const moment = thisMoment();
  const id = await openDeal({ date });
  if (date === today(moment) && !dailies()[date]) await noteDay(date, { id, ...moment });
  go(`/table/${id}`);
}

/** @param {string} date */
function dayCell(date) {
  const number = Number(date.slice(-2));
  const { margin, expert } = dailies()[date] ?? {};
  if (date > today() && margin === undefined) return h("td", { class: "muted" }, number);
  const outcome = margin === undefined ? "open" : margin >= (expert ?? Infinity) ? "matched" : "played";
  const attributes = {
    class: `button day ${outcome}`,
    "aria-current": date === today() ? "date" : null,
    title: t(`daily.day.${outcome}`, { date: dateText(date) }),
    onclick: attempt(() => visit(date)),
  };
  const mark = margin !== undefined && h("small", null, points(margin), outcome === "matched" && "★");
  return h("td", null, h("button", attributes, number, " ", mark));
}

/** @param {number} year @param {number} month From 0, and may run over. */
function monthTable(year, month) {
  const first = new Date(Date.UTC(year, month, 1));
  const length = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  const blanks = Array.from({ length: (first.getUTCDay() + WEEK - 1) % WEEK }, () => h("td"));
  const dates = Array.from({ length }, (_, day) => new Date(Number(first) + day * DAY_MS).toISOString());
  const cells = [...blanks, ...dates.map((date) => dayCell(date.slice(0, 10)))];
  const weekday = new Intl.DateTimeFormat(language(), { weekday: "short", timeZone: "UTC" });
  const heads = Array.from({ length: WEEK }, (_, day) =>
    h("th", { scope: "col" }, weekday.format(A_MONDAY + day * DAY_MS)),
  );
  const weeks = Array.from({ length: Math.ceil(cells.length / WEEK) }, (_, week) =>
    h("tr", null, cells.slice(week * WEEK, (week + 1) * WEEK)),
  );
  const title = first.toLocaleDateString(language(), { year: "numeric", month: "long", timeZone: "UTC" });
  return {
    title,
    table: h("table", { class: "calendar" }, h("thead", null, h("tr", null, heads)), h("tbody", null, weeks)),
  };
}

function calendar() {
  const element = h("section", { class: "stack" });
  const now = new Date();

  /** @param {number} back Months ago. */
  function draw(back) {
    const { title, table } = monthTable(now.getFullYear(), now.getMonth() - back);
    const earlier = iconButton("back", t("daily.earlier"), () => draw(back + 1));
    const later = iconButton("next", t("daily.later"), () => back > 0 && draw(back - 1));
    [earlier.dataset.key, later.dataset.key] = ["earlier", "later"];
    later.setAttribute("aria-disabled", String(back === 0));
    refill(
      element,
      h("div", { class: "spread" }, earlier, h("h2", { "aria-live": "polite" }, title), later),
      table,
    );
  }

  draw(0);
  return element;
}

/** @param {string} date */
async function nextStep(date) {
  const game = await tryAt(date);
  if (game && isUnfinished(game)) return t("games.unfinished");
  return t(game?.hands ? "deal.compare" : date in dailies() ? "daily.again" : "daily.play");
}

/** The button does what it says of the day on show, even if midnight has passed. @param {HTMLElement} root @param {string} date */
async function draw(root, date) {
  const label = await nextStep(date);
  // An offer of today's try is one of the new day's, since the old day's would no longer count.
  const onclick = attempt(() => visit(date in dailies() ? date : today()));
  fill(
    root,
    h("h1", null, t("daily.title")),
    h(
      "section",
      { class: "panel stack" },
      h(
        "div",
        { class: "spread" },
        h("h2", null, dateText(date)),
        h("span", { class: "badge streak" }, t("daily.streak", { count: streak() })),
      ),
      h("p", null, t("daily.how", { opponent: characterName("strong"), expert: characterName("expert") })),
      h("button", { class: "button primary big", onclick }, label),
    ),
    calendar(),
    h("p", { class: "small muted" }, t("daily.key", { expert: characterName("expert") })),
    h("p", { class: "small muted" }, t("daily.honesty")),
  );
}

/** @param {import("../../kit/router.js").Page} page */
export function render({ root, signal }) {
  let date = today();
  // A page that comes back on another day shows that day.
  const renew = () => {
    if (date === today()) return;
    date = today();
    draw(root, date);
  };
  document.addEventListener("visibilitychange", renew, { signal });
  return draw(root, date);
}
