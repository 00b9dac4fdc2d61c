/** The service worker of a page that has no other. It only opens the game whose notification was tapped. */

/** @type {any} */
const notifier = self;

notifier.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.data));
};

/** It controls no tab, and so must ask one to go there. @param {string} place Such as "#/table/…". */
async function bringForward(place) {
  const [tab] = await notifier.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (!tab) return notifier.clients.openWindow(new URL(`../../${place}`, location.href).href);
  tab.postMessage({ place });
  return tab.focus();
}
