/** The referee's answer, with the rules that would reverse it. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { verdict } from "../../parts/learn/verdict.js";
import { sentence } from "../../table/cards/sentence.js";

/** @param {import("../../parts/learn/verdict.js").Ruling} ruling */
export function rulingPanel(ruling) {
  const { legal, differences, presets, no_such_table } = ruling;
  const named = (/** @type {string[]} */ some) => some.map((name) => t(`preset.${name}`));
  const names = named(presets.filter((name) => !no_such_table.includes(name)));
  return h(
    "div",
    { class: "panel stack ruling" },
    verdict(ruling),
    differences.length > 0 && [
      h("h3", null, t(legal ? "legal.would_forbid" : "legal.would_allow")),
      h(
        "ul",
        { class: "small" },
        differences.map(({ text }) => h("li", null, sentence(text))),
      ),
    ],
    names.length > 0 &&
      h("p", { class: "small" }, t(legal ? "ruling.illegal_under" : "ruling.legal_under", { names })),
    no_such_table.length > 0 &&
      h("p", { class: "small" }, t("ruling.no_such_table", { names: named(no_such_table) })),
    !differences.length && !presets.length && h("p", { class: "muted small" }, t("ruling.no_difference")),
  );
}
