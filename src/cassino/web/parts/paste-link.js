/** A link that is tapped on an iPhone opens in Safari, never in the home-screen app, so there it is pasted. */

import { openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { go } from "../kit/router.js";
import { isStandalone } from "../kit/surroundings.js";
import { tile } from "../kit/tile.js";
import { t } from "../kit/words.js";

/** The first link to a page of the game, in a whole message. @param {string} text */
function linkIn(text) {
  const found = /https?:\/\/[^\s#]+#\/[!-~]+/i.exec(text)?.[0].replace(/[.,;:!?)\]>"']+$/, "");
  try {
    return new URL(found ?? "");
  } catch {
    return null;
  }
}

/** @param {URL | Location} address */
const siteOf = ({ origin, pathname }) => origin + pathname.replace(/index\.html$/, "");

function ask() {
  const input = h("input", {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    inputmode: "url",
  });
  const fault = h("p", { class: "note bad", role: "alert", hidden: true });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const link = linkIn(input.value);
    if (!link) Object.assign(fault, { hidden: false, textContent: t("paste.no_link") });
    else if (siteOf(link) === siteOf(location)) go(link.hash.slice(1));
    else location.assign(link);
  }
  openDialog(
    t("paste.title"),
    h(
      "form",
      { class: "stack", onsubmit },
      h("label", { class: "stack" }, t("paste.label"), input),
      fault,
      h("button", { class: "button primary" }, t("paste.open")),
    ),
  );
  input.focus();
}

/** Nothing, outside that app. */
export const pasteLinkTile = () =>
  isStandalone() === true && tile(ask, "people", t("paste.title"), t("paste.about"));
