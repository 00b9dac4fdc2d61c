/** Labelled form controls. */

import { h } from "./dom.js";

let groups = 0;

/**
 * One of a few values, as a row of segments.
 * @template T
 * @param {{label: string, value: T, options: {value: T, label: string}[], onchange: (value: T) => unknown}} spec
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
 * One of many values, as a drop-down list.
 * @param {{label: string, value: string, options: {value: string, label: string}[], onchange: (value: string) => unknown}} spec
 */
export function menu({ label, value, options, onchange }) {
  const select = h(
    "select",
    { "data-key": label, onchange: () => onchange(select.value) },
    options.map((option) =>
      h("option", { value: option.value, selected: option.value === value }, option.label),
    ),
  );
  return field(label, select);
}
