import { closeDialogs } from "./dialog.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A link, or with a function a button, with an icon and perhaps a second line.
 * @param {string | (() => unknown)} target
 * @param {string} iconName
 * @param {string} label
 * @param {string} [about]
 */
export function tile(target, iconName, label, about) {
  const content = [
    icon(iconName),
    h("span", { class: "grow" }, h("b", null, label), about && h("small", null, about)),
  ];
  return typeof target === "string"
    ? h("a", { class: "tile", href: `#${target}`, onclick: closeDialogs }, content)
    : h("button", { class: "tile", type: "button", onclick: target }, content);
}
