/** Finding out which relays work, by writing to each and reading it back. */

import { newWriter, signed, toBase64 } from "./envelope.js";
import { Line, Silence } from "./line.js";

/** @typedef {"works" | "unreachable" | "refused" | "silent" | "forgets"} Outcome */

export const MOST_RELAYS = 4;
/** Once one relay has passed, the others have this long. */
const GRACE_MS = 2500;
/** As long as the letters of a game of two. */
const TRIAL_BYTES = 2550;
const TRIAL_LASTS_SECONDS = 2 * 86_400;

function trialLetter() {
  const content = toBase64(crypto.getRandomValues(new Uint8Array(TRIAL_BYTES)));
  return signed(newWriter(), [["d", "trial"]], content, 0, TRIAL_LASTS_SECONDS);
}

/** @param {Line} line @returns {Promise<[Outcome, string?]>} */
async function outcomeOn(line) {
  try {
    await line.open();
  } catch {
    return ["unreachable"];
  }
  try {
    return [(await line.post(trialLetter())) ? "works" : "forgets"];
  } catch (error) {
    return error instanceof Silence ? ["silent"] : ["refused", String(Object(error).message).slice(0, 200)];
  }
}

/** @param {string} url */
export async function tryRelay(url) {
  const [line, began] = [new Line(url), performance.now()];
  const [outcome, reason = ""] = await outcomeOn(line);
  line.close();
  return { url, outcome, reason, milliseconds: Math.round(performance.now() - began) };
}

/** The first few of them that work. @param {string[]} urls */
export async function workingRelays(urls) {
  const passed = new Set();
  await new Promise((resolve) => {
    const trials = urls.map(async (url) => {
      if ((await tryRelay(url)).outcome !== "works") return;
      passed.add(url);
      setTimeout(resolve, passed.size < MOST_RELAYS ? GRACE_MS : 0);
    });
    Promise.allSettled(trials).then(resolve);
  });
  return urls.filter((url) => passed.has(url)).slice(0, MOST_RELAYS);
}
