/** What the site says of itself: the engine's progress on every page, and on the first whether it is kept. */

import { fill, h } from "../../kit/dom.js";
import { attempt, toast } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { games } from "../../store/games.js";
import { engineEvents, engineProgress } from "./engine.js";
import { applyUpdate, offline, offlineEvents } from "./offline.js";

/** Chrome's offer to install, kept until the person asks for it. @type {any} */
let offer = null;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = event;
  offlineEvents.dispatchEvent(new Event("change"));
});

/** Safari alone has this property, and it is false in a tab, where a week without a visit may cost the storage. */
const isInIphoneTab = () => Object(navigator).standalone === false;

export function showProgress() {
  const words = h("span", { role: "status" });
  const bar = h("progress");
  const retry = h("button", { class: "button", onclick: () => location.reload() });
  const strip = h("aside", { class: "engine" }, words, bar, retry);
  function draw() {
    const { stage, share } = engineProgress();
    const text = stage === "ready" ? "" : t(`device.${stage === "starting" ? "loading" : stage}`);
    if (words.textContent !== text) words.textContent = text;
    strip.hidden = stage === "ready";
    strip.dataset.stage = stage;
    bar.hidden = ["failed", "unsupported", "too_old"].includes(stage);
    bar.setAttribute("aria-label", t("device.loading"));
    bar.value = share ?? 1; // A bar that moved by itself would take time from the engine's start.
    retry.hidden = stage !== "failed" && stage !== "paused";
    retry.textContent = t("app.retry");
  }
  engineEvents.addEventListener("progress", draw);
  draw();
  document.body.append(strip);
}

/** An update is offered only here, where no hand is being played. @param {AbortSignal} signal */
export function siteNotes(signal) {
  const update = h("p", { class: "note spread", role: "status" });
  const footer = h("div", { class: "site-notes small muted" });
  const take = attempt(async () => (await applyUpdate()) || toast(t("device.update_blocked")));
  const install = attempt(async () => {
    await offer.prompt();
    offer = null;
    draw();
  });
  function draw() {
    update.hidden = !offline.update;
    fill(update, t("device.update"), h("button", { class: "button", onclick: take }, t("device.update_now")));
    fill(
      footer,
      isInIphoneTab() &&
        games().length > 0 &&
        h("p", { class: "note" }, t("device.iphone"), " ", h("a", { href: "#/data" }, t("data.title"))),
      offer && h("button", { class: "button", onclick: install }, t("device.install")),
      h(
        "p",
        null,
        t(`device.offline.${offline.state}`),
        " ",
        h("a", { href: "licences.txt" }, t("device.licences")),
      ),
    );
  }
  offlineEvents.addEventListener("change", draw, { signal });
  draw();
  return { update, footer };
}
