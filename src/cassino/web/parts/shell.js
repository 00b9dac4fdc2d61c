/** What every page has: the top bar, the places and the settings. */

import { choice, toggle } from "../kit/controls.js";
import { closeDialogs, openDialog } from "../kit/dialog.js";
import { all, fill, h, refill } from "../kit/dom.js";
import { iconButton } from "../kit/icons.js";
import { language, t } from "../kit/words.js";
import { changeSettings, settings } from "../store/settings.js";
import { BACKS } from "../table/cards/backs.js";
import { backElement } from "../table/cards/card.js";
import { canVibrate } from "../table/playback/vibration.js";
import { server } from "../transport/server.js";
import { notifySwitch } from "./notifications/notifications.js";
import { placeLinks } from "./places.js";

const FELTS = ["green", "blue", "plum", "slate"];

/** A new language draws the page again, which closes its dialogs. */
let reopenSettings = false;

export function openSettings() {
  const now = settings();
  /** @param {"fourColours" | "largePrint" | "leftHanded" | "sound" | "vibration" | "suggestions" | "counts" | "phrases"} name @param {string} label */
  const flag = (name, label) =>
    toggle({ label, checked: now[name], onchange: (on) => changeSettings({ [name]: on }) });
  return openDialog(
    t("settings.title"),
    choice({
      label: t("settings.language"),
      value: language(),
      options: server.languages.map(({ code, name }) => ({
        value: code,
        label: h("span", { lang: code }, name),
      })),
      onchange(code) {
        reopenSettings = true;
        changeSettings({ language: code });
      },
    }),
    choice({
      label: t("settings.theme"),
      value: now.theme,
      options: ["auto", "light", "dark"].map((value) => ({ value, label: t(`theme.${value}`) })),
      onchange: (theme) => changeSettings({ theme }),
    }),
    choice({
      label: t("settings.felt"),
      value: now.felt,
      options: FELTS.map((value) => ({
        value,
        label: h("span", { class: "sample", "data-felt": value }, t(`felt.${value}`)),
      })),
      onchange: (felt) => changeSettings({ felt }),
    }),
    choice({
      label: t("settings.back"),
      value: now.back,
      options: BACKS.map((value) => ({
        value,
        label: h("span", { class: "sample" }, backElement(value), t(`back.${value}`)),
      })),
      onchange: (back) => changeSettings({ back }),
    }),
    choice({
      label: t("settings.pace"),
      value: now.pace,
      options: ["slow", "normal", "fast", "instant"].map((value) => ({ value, label: t(`pace.${value}`) })),
      onchange: (pace) => changeSettings({ pace }),
    }),
    h(
      "div",
      null,
      flag("suggestions", t("settings.suggestions")),
      flag("counts", t("settings.counts")),
      flag("fourColours", t("settings.four_colours")),
      flag("largePrint", t("settings.large_print")),
      flag("leftHanded", t("settings.left_handed")),
      flag("sound", t("settings.sound")),
      canVibrate() && flag("vibration", t("settings.vibration")),
      server.friends && [flag("phrases", t("talk.hear")), notifySwitch()],
    ),
  );
}

/** Each language is offered in its own words, for whoever can't read this one. */
function openLanguages() {
  const buttons = server.languages.map(({ code, name }) => {
    function onclick() {
      closeDialogs();
      changeSettings({ language: code });
    }
    return h(
      "button",
      { class: code === language() ? "button primary" : "button", lang: code, onclick },
      name,
    );
  });
  openDialog(t("settings.language"), h("div", { class: "stack" }, buttons));
}

const places = h("nav", { class: "places" });
addEventListener("hashchange", () => refill(places, placeLinks()));

export function drawTopBar() {
  const logo = h("img", { src: "icon.svg", alt: "", width: 30, height: 30 });
  fill(
    document.querySelector(".top-bar") ?? h("header"),
    h("a", { class: "brand", href: "#/" }, logo, t("app.name")),
    fill(places, placeLinks()),
    h("span", { class: "language" }, iconButton("globe", t("settings.language"), openLanguages)),
    iconButton("settings", t("settings.title"), openSettings),
  );
}

/** Puts the top bar, and the settings if they are open, into the new language. */
export function languageChanged() {
  drawTopBar();
  if (!reopenSettings) return;
  reopenSettings = false;
  closeDialogs();
  all(openSettings(), ":checked")[0].focus();
}
