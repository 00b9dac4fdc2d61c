/** Stands in for the site's `snapshot.js`, with the host for its cache, so that one test's start serves them all. */

const PARTS = ["library", "memory"];

export async function findSnapshot(root) {
  const kept = await Promise.all(PARTS.map((part) => fetch(`${root}snapshot/${part}`)));
  return kept.every(({ status }) => status === 200) ? { library: kept[0], memory: kept[1] } : null;
}

export const hasRoomForSnapshot = async () => true;

export const dropSnapshot = async () => false;

export async function keepSnapshot(root, parts) {
  for (const part of PARTS) await fetch(`${root}snapshot/${part}`, { method: "PUT", body: parts[part] });
}
