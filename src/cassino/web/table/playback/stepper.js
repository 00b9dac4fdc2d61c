import { h, set } from "../../kit/dom.js";
import { iconButton } from "../../kit/icons.js";
import { t } from "../../kit/words.js";

/**
 * Buttons, a slider and arrow keys for stepping from 0 to `count - 1`.
 * @param {{count: number, value?: number, onchange: (index: number) => unknown, signal?: AbortSignal}} spec
 */
export function stepper({ count, value = 0, onchange, signal }) {
  const last = count - 1;
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": t("stepper.move") });
  const counter = h("span", { class: "small muted", "aria-hidden": true });
  const back = [
    iconButton("first", t("stepper.first"), () => step(0)),
    iconButton("back", t("stepper.back"), () => step(value - 1)),
  ];
  const forward = [
    iconButton("next", t("stepper.next"), () => step(value + 1)),
    iconButton("last", t("stepper.last"), () => step(last)),
  ];

  /** @param {number} index */
  function display(index) {
    value = index;
    slider.value = String(index);
    counter.textContent = `${index}/${last}`;
    for (const button of back) set(button, { "aria-disabled": index === 0 });
    for (const button of forward) set(button, { "aria-disabled": index === last });
  }

  /** @param {number} index */
  function step(index) {
    if (index < 0 || index > last || index === value) return;
    display(index);
    onchange(index);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const busy = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (by && !busy && !event.defaultPrevented && !event.altKey && element.isConnected) step(value + by);
  }

  slider.addEventListener("input", () => step(Number(slider.value)));
  addEventListener("keydown", onKey, { signal });
  display(value);
  const element = h("div", { class: "stepper" }, back, slider, counter, forward);
  return { element, set: display };
}
