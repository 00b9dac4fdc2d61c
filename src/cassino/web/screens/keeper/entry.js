/** The form for one hand's counts. */

import { choice } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { isAbort, messageOf } from "../../kit/notices.js";
import { t } from "../../kit/words.js";

/** @typedef {import("../../store/sheets.js").Entry} Entry */
/** @typedef {import("#api").AskedCount} Count */
/** @typedef {import("#api").SheetStanding} Standing */

const NOBODY = -1;

/**
 * A form that sends once at a time, and shows a refusal above its button.
 * @param {import("../../kit/dom.js").Child} content
 * @param {string} label
 * @param {() => Promise<unknown>} submit
 */
export function sendingForm(content, label, submit) {
  const trouble = h("div", { role: "alert" });
  let sending = false;
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    try {
      await submit();
    } catch (error) {
      if (!isAbort(error)) fill(trouble, h("p", { class: "note bad" }, messageOf(error)));
      trouble.scrollIntoView({ block: "nearest" });
    }
    sending = false;
  }
  const button = h("button", { class: "button primary big" }, label);
  return h("form", { class: "stack", onsubmit, oninput: () => fill(trouble) }, content, trouble, button);
}

/** A box for whole numbers, which reads full-width digits too. @param {import("../../kit/dom.js").Attributes} attributes */
export function numberBox(attributes) {
  const box = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    pattern: "\\s*[0-9０-９]*\\s*",
    ...attributes,
  });
  const read = () =>
    /^\d+$/.test(box.value.normalize("NFKC").trim()) ? Number(box.value.normalize("NFKC")) : null;
  return { box, read };
}

/** Which side has the one thing that is counted. @param {Count} count @param {Standing} standing @param {Entry[]} entries @param {() => void} changed */
function holderRow({ name }, { sides, whole_pack, sometimes }, entries, changed) {
  const unsaid = sometimes.includes(name);
  const optional = name === "sweeps" || !whole_pack || unsaid;
  const options = sides.map((label, value) => ({ value, label }));
  return choice({
    label: t(`keeper.count.${name}`),
    value: entries.findIndex((entry) => entry[name]),
    options: optional
      ? [...options, { value: NOBODY, label: t(unsaid ? "keeper.not_said" : "keeper.nobody") }]
      : options,
    onchange: (holder) => {
      for (const [side, entry] of entries.entries()) entry[name] = Number(side === holder);
      changed();
    },
  });
}

/** A number for each side. A lone blank shows the rest. @param {Count} count @param {Standing} standing @param {Entry[]} entries @param {() => void} changed */
function numberRow({ name, whole }, { sides, whole_pack }, entries, changed) {
  const what = t(`keeper.count.${name}`);
  const shared = whole_pack ? whole : null;
  const fields = sides.map((side, at) =>
    numberBox({
      "aria-label": t("keeper.count_of", { what, side }),
      "data-count": `${name}-${at}`,
      maxlength: 3,
      value: entries[at][name],
      oninput: update,
    }),
  );

  function update() {
    const counts = fields.map(({ read }) => read());
    const rest = (shared ?? 0) - counts.reduce((/** @type {number} */ sum, count) => sum + (count ?? 0), 0);
    const known = shared
      ? rest === 0 || (rest > 0 && counts.filter((count) => count === null).length === 1)
      : !whole;
    for (const [at, { box }] of fields.entries()) {
      entries[at][name] = counts[at];
      box.placeholder = known ? String(Math.max(rest, 0)) : "";
    }
    changed();
  }

  /** @param {number} at @param {number} step */
  function stepButton(at, step) {
    const onclick = () => {
      const { box, read } = fields[at];
      const even = Math.floor((whole ?? 0) / sides.length);
      const from = read() ?? (box.placeholder ? Number(box.placeholder) : null);
      box.value = String(from === null ? even : Math.min(Math.max(from + step, 0), whole ?? Infinity));
      if (shared) fields[1 - at].box.value = "";
      box.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const label = t(step > 0 ? "keeper.more" : "keeper.fewer", { what, side: sides[at] });
    return h(
      "button",
      { class: "button icon-only", type: "button", "aria-label": label, onclick },
      icon(step > 0 ? "plus" : "minus"),
    );
  }

  update();
  const cells = fields.map(({ box }, at) =>
    sides.length === 2
      ? h("div", { class: "keeper-number" }, stepButton(at, -1), box, stepButton(at, 1))
      : h("label", { class: "keeper-number" }, h("small", null, sides[at]), box),
  );
  return h("fieldset", null, h("legend", null, what), h("div", { class: "keeper-sides" }, cells));
}

/**
 * @param {object} spec
 * @param {Standing} spec.standing
 * @param {Entry[]} spec.entries What the form starts with.
 * @param {string} spec.label
 * @param {(entries: Entry[]) => Promise<unknown>} spec.submit
 * @param {(entries: Entry[]) => unknown} [spec.onchange]
 */
export function entryForm({ standing, entries: initial, label, submit, onchange }) {
  // A draft may date from other rules, whose counts this form could not clear.
  const names = [...standing.counts.map(({ name }) => name), ...standing.sometimes];
  const entries = standing.sides.map((_, side) =>
    Object.fromEntries(names.map((name) => [name, initial[side]?.[name] ?? null])),
  );
  const changed = () => onchange?.(entries);
  const rows = standing.counts.map((count) =>
    (count.whole === 1 ? holderRow : numberRow)(count, standing, entries, changed),
  );
  const many = standing.sides.length > 2;
  const heads =
    !many &&
    h(
      "div",
      { class: "keeper-sides keeper-heads", "aria-hidden": true },
      standing.sides.map((side) => h("strong", null, side)),
    );
  const advice = standing.whole_pack && h("p", { class: "muted small" }, t("keeper.leave_blank"));
  const rare =
    standing.sometimes.length > 0 &&
    h(
      "details",
      { open: entries.some((entry) => standing.sometimes.some((name) => entry[name])) },
      h("summary", null, t("keeper.sometimes")),
      h(
        "div",
        { class: "keeper-entry", "data-many": many },
        standing.sometimes.map((name) => holderRow({ name, whole: 1 }, standing, entries, changed)),
      ),
    );
  return sendingForm(
    [advice, h("div", { class: "keeper-entry", "data-many": many }, heads, rows), rare],
    label,
    () =>
      submit(entries).catch((error) => {
        if (rare) rare.open = true;
        throw error;
      }),
  );
}
