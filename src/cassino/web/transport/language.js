import { toast } from "../kit/notices.js";
import { t, useWords } from "../kit/words.js";
import { settings } from "../store/settings.js";
import { send } from "./transport.js";

/** Loads the language chosen in the settings, else the browser's, else English, else any that can be had. @param {string[]} available */
export async function loadWords(available) {
  const wishes = [settings().language, ...navigator.languages].flatMap((tag) => [tag, tag.split("-")[0]]);
  const codes = [...new Set([...wishes, "en", ...available])].filter((code) => available.includes(code));
  for (const code of codes) {
    // With no network, the static site has only the languages that have been used on this device.
    const reply = await send({ method: "GET", path: `/api/words/${code}`, lang: code }).catch(() => null);
    if (reply?.status !== 200) continue;
    useWords(code, JSON.parse(reply.text));
    if (code !== codes[0]) toast(t("device.language_missing"));
    return;
  }
  throw new Error("No language could be fetched.");
}
