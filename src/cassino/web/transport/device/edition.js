/** A page that is not yet kept loses its files when the site is published anew. */

import { isKept } from "./offline.js";

const EDITION = /app-[0-9a-f]{12}/;

/** For when a file could not be fetched. If that is why, it loads the new edition at the same address, and never ends. */
export async function reloadIfOutdated() {
  if (isKept()) return;
  const page = await fetch(location.pathname, { cache: "reload" }).then(
    (response) => response.text(),
    () => "",
  );
  const published = EDITION.exec(page)?.[0];
  if (!published || import.meta.url.includes(published)) return;
  location.reload();
  await new Promise(() => {});
}
