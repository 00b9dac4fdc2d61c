/** The system's notifications. Phones show only a service worker's, so every browser is given those. */

import { toggle } from "../../kit/controls.js";
import { all } from "../../kit/dom.js";
import { toast } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { changeSettings, settings } from "../../store/settings.js";

/** Not over plain HTTP from another machine, nor in a tab of an iPhone's browser. */
const isPossible = () => "serviceWorker" in navigator && "Notification" in self;
const isWanted = () => settings().notify && isPossible() && Notification.permission === "granted";

/** The site's own service worker, or else one that does nothing more. */
async function activeRegistration() {
  const { serviceWorker } = navigator;
  const registration =
    (await serviceWorker.getRegistration()) ??
    (await serviceWorker.register(new URL("worker.js", import.meta.url)));
  serviceWorker.onmessage = ({ data }) => data?.place && Object.assign(location, { hash: data.place });
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    if (!worker) throw new Error(t("settings.notify_refused"));
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/** @param {string} text @param {string} place The page that a tap on it opens. */
export async function notify(text, place) {
  if (!isWanted()) return;
  const registration = await activeRegistration();
  await registration.showNotification(t("app.name"), {
    body: text,
    tag: place,
    icon: "icon-192.png",
    data: place,
  });
}

async function mayNotify() {
  return (await Notification.requestPermission()) === "granted" && Boolean(await activeRegistration());
}

/** The browser is asked for leave only when this is switched on, and it stays on only if they can be shown. */
export function notifySwitch() {
  if (!isPossible()) return null;
  const element = toggle({
    label: t("settings.notify"),
    checked: isWanted(),
    async onchange(on) {
      const allowed = on && (await mayNotify().catch(() => false));
      changeSettings({ notify: allowed });
      if (allowed === on) return;
      Object.assign(all(element, "input")[0], { checked: false });
      toast(t("settings.notify_refused"));
    },
  });
  return element;
}
