/** The rules page, which the server writes for the rules in force. */

import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { report } from "../../kit/notices.js";
import { replacePath } from "../../kit/router.js";
import { t } from "../../kit/words.js";
import { rulesInForce, under } from "../../parts/learn/course.js";
import { latestOnly } from "../../parts/learn/latest.js";
import { rulesBar } from "../../parts/learn/rules-bar.js";
import { rulesName } from "../../parts/rules/rules.js";
import { sentence } from "../../table/cards/sentence.js";
import { pictureOf } from "./pictures.js";

/** @typedef {import("../../parts/learn/course.js").RulesChoice} RulesChoice */
/** @typedef {import("#api").GuidePart} Part */
/** @typedef {import("#api").GuideChoice} Choice */
/** @typedef {import("#api").Guide} Guide */

/** @param {Part} part */
function prose({ ask, say, points }) {
  if (!points) return [ask && h("h3", null, ask), h("p", null, sentence(say ?? ""))];
  const heads = [t("guide.points_for"), t("guide.points")];
  return h(
    "table",
    { class: "data guide-points" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        heads.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    h(
      "tbody",
      null,
      points.map((row) =>
        h("tr", null, h("th", { scope: "row" }, sentence(row.what)), h("td", null, row.points)),
      ),
    ),
  );
}

/** @param {string} name @param {string} title @param {import("../../kit/dom.js").Child[]} children */
function section(name, title, ...children) {
  return h("section", { id: `guide-${name}` }, h("h2", { tabindex: -1 }, title), ...children);
}

/** Examples that follow one another share a row. @param {Guide["sections"][number]} content @param {Guide["rules"]} rules */
function chapter({ name, title, parts }, rules) {
  const element = section(name, title);
  for (const part of parts) {
    const picture = pictureOf(part, rules);
    if (!picture) element.append(h("div", { class: "guide-part" }, prose(part)));
    else if (element.lastElementChild?.matches(".examples")) element.lastElementChild.append(picture);
    else element.append(h("div", { class: "examples" }, picture));
  }
  return element;
}

/** @param {Choice} choice */
function choiceEntry(choice) {
  const others = choice.others.map(({ text, chosen }) =>
    h("li", null, text, chosen && [" ", h("span", { class: "badge" }, t("guide.in_force"))]),
  );
  return h(
    "div",
    { class: "guide-part" },
    h("h3", null, choice.ask),
    h("p", null, choice.say),
    h("ul", { class: "small" }, others),
  );
}

/** @param {Guide} guide */
function chapters({ rules, sections, choices, switches }) {
  const settings = switches
    .filter((it) => !rules.idle.includes(it.switch))
    .map((setting) =>
      h("div", { class: "guide-part" }, h("dt", null, setting.title), h("dd", null, sentence(setting.text))),
    );
  return [
    ...sections.map((content) => chapter(content, rules)),
    section("choices", t("guide.choices"), h("p", null, t("guide.choices_about")), choices.map(choiceEntry)),
    section("switches", t("guide.switches"), h("dl", { class: "guide-switches small" }, settings)),
  ];
}

/** @param {HTMLElement[]} sections */
function contents(sections) {
  const headings = sections.map((element) => /** @type {HTMLElement} */ (element.firstElementChild));
  const jumps = headings.map((heading) => {
    const onclick = () => {
      heading.focus({ preventScroll: true });
      heading.scrollIntoView();
    };
    return h("button", { class: "button quiet", onclick }, heading.textContent);
  });
  return h(
    "details",
    { class: "no-print" },
    h("summary", null, t("guide.contents")),
    h("div", { class: "row" }, jumps),
  );
}

/** @param {import("../../kit/router.js").Page} visit */
export async function render({ root, query, signal }) {
  const ask = latestOnly(signal);
  const article = h("article", { class: "guide" });
  /** @param {RulesChoice} rules */
  async function show(rules) {
    const sections = chapters(await ask("/api/learn/rules", rules));
    const edition = h("p", { class: "print-only" }, t("app.name"), " · ", rulesName(rules));
    fill(article, edition, contents(sections), sections);
  }
  const rules = await rulesInForce(query);
  const bar = await rulesBar(rules, (chosen) => {
    replacePath(under("/rules", chosen));
    show(chosen).catch(report);
  });
  await show(rules);
  const printer = h(
    "button",
    { class: "button no-print", onclick: () => print() },
    icon("print"),
    t("guide.print"),
  );
  fill(root, h("div", { class: "spread" }, h("h1", null, t("guide.title")), printer), bar, article);
}
