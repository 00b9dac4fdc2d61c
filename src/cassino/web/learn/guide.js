/** The rules page, which the server writes for the rules in force. */

import { cardElement } from "../cards/card.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { report } from "../lib/notices.js";
import { replacePath } from "../lib/router.js";
import { t } from "../lib/words.js";
import { rulesName } from "../rules/rules.js";
import { buildElement } from "../table/build.js";
import { rulesInForce, under } from "./course.js";
import { latestOnly } from "./latest.js";
import { rulesBar } from "./rules-bar.js";
import { sentence } from "./sentence.js";
import { ownerName, verdict } from "./verdict.js";

/** @typedef {import("./course.js").RulesChoice} RulesChoice */
/** @typedef {import("#api").GuideExample} Example */
/** @typedef {import("#api").GuidePart} Part */
/** @typedef {import("#api").GuideChoice} Choice */
/** @typedef {import("#api").Guide} Guide */

/** @param {HTMLElement} element @param {boolean} used @param {boolean} [ours] */
function marked(element, used, ours = false) {
  return h("span", { class: used ? "example-card used" : "example-card", "data-ours": ours }, element);
}

/** @param {Example} example */
function picture({ hand, table, builds, picked, ruling }) {
  /** @param {string} label @param {HTMLElement[]} cards */
  const place = (label, cards) =>
    h("div", { class: "example-place" }, h("span", { class: "small" }, label), h("div", null, cards));
  return h(
    "figure",
    { class: "example" },
    h(
      "div",
      { class: "felt" },
      place(
        t("legal.hand"),
        hand.map((card) => marked(cardElement(card), picked.cards.includes(card))),
      ),
      place(t("legal.table"), [
        ...table.map((card) => marked(cardElement(card), picked.loose.includes(card))),
        ...builds.map((build) =>
          marked(
            buildElement(build, ownerName(build.owner)),
            picked.builds.includes(build.value),
            build.owner % 2 === 0,
          ),
        ),
      ]),
    ),
    h("figcaption", null, verdict(ruling)),
  );
}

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

/** @param {string} name @param {string} title @param {import("../lib/dom.js").Child[]} children */
function section(name, title, ...children) {
  return h("section", { id: `guide-${name}` }, h("h2", { tabindex: -1 }, title), ...children);
}

/** Examples that follow one another share a row. @param {Guide["sections"][number]} content */
function chapter({ name, title, parts }) {
  const element = section(name, title);
  for (const part of parts) {
    if (!part.example) element.append(h("div", { class: "guide-part" }, prose(part)));
    else if (element.lastElementChild?.matches(".examples"))
      element.lastElementChild.append(picture(part.example));
    else element.append(h("div", { class: "examples" }, picture(part.example)));
  }
  return element;
}

/** @param {Choice} choice */
function choiceEntry(choice) {
  const others = choice.others.map(({ value, text, chosen }) =>
    h(
      "li",
      null,
      h("code", null, `${choice.switch}=${value}`),
      " ",
      text,
      chosen && [" ", h("span", { class: "badge" }, t("guide.in_force"))],
    ),
  );
  return h(
    "div",
    { class: "guide-part" },
    h("h3", null, choice.ask),
    h("p", null, choice.say),
    choice.switch
      ? h("ul", { class: "small" }, others)
      : h("p", { class: "muted small" }, t("guide.no_switch")),
  );
}

/** @param {Guide} guide */
function chapters({ sections, choices, switches }) {
  const settings = switches.map((setting) =>
    h(
      "div",
      { class: "guide-part" },
      h("dt", null, setting.title, " ", h("code", null, `${setting.switch}=${setting.value}`)),
      h("dd", null, sentence(setting.text)),
    ),
  );
  return [
    ...sections.map(chapter),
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

/** @param {import("../lib/types.js").Page} visit */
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
