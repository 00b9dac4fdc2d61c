/** Labelled form controls. */

import { h } from "./dom.js";

let groups = 0;

/**
 * One of a few values, as a row of segments.
 * @template T
 * @param {{label: string, value: T, options: {value: T, label: import("./dom.js").Child}[], onchange: (value: T) => unknown}} spec
 */
export function choice({ label, value, options, onchange }) {
  const name = `choice-${++groups}`;
  const segments = options.map((option) =>
    h(
      "label",
      null,
      h("input", {
        type: "radio",
        name,
        checked: option.value === value,
        "data-key": `${label}:${option.value}`,
        onchange: () => onchange(option.value),
      }),
      h("span", null, option.label),
    ),
  );
  return h(
    "fieldset",
    { class: "choice" },
    h("legend", null, label),
    h("div", { class: "segments" }, segments),
  );
}

/** @param {{label: string, checked: boolean, onchange: (checked: boolean) => unknown}} spec */
export function toggle({ label, checked, onchange }) {
  const input = h("input", { type: "checkbox", role: "switch", checked, "data-key": label });
  input.addEventListener("change", () => onchange(input.checked));
  return h("label", { class: "toggle" }, h("span", null, label), input);
}

/** @param {string} label @param {HTMLElement} input */
export function field(label, input) {
  return h("label", { class: "field" }, h("span", null, label), input);
}

/**
 * One of many values, as a drop-down list. Options with the same `group` stand under that heading.
 * @param {{label: string, value: string, options: {value: string, label: string, group?: string}[], onchange: (value: string) => unknown}} spec
 */
export function menu({ label, value, options, onchange }) {
  const groups = [...new Set(options.map(({ group }) => group))].map((heading) => {
    const items = options
      .filter(({ group }) => group === heading)
      .map((option) => h("option", { value: option.value, selected: option.value === value }, option.label));
    return heading ? h("optgroup", { label: heading }, items) : items;
  });
  const select = h("select", { "data-key": label, onchange: () => onchange(select.value) }, ...groups);
  return field(label, select);
}

/** A box for a whole number from 1 to `max`, which tells of each valid one. @param {number} value @param {number} max @param {(value: number) => unknown} oninput */
export function numberInput(value, max, oninput) {
  const input = h("input", { type: "number", inputmode: "numeric", min: 1, max, required: true, value });
  input.addEventListener("input", () => input.checkValidity() && oninput(input.valueAsNumber));
  return input;
}
