import { useWords } from "../kit/words.js";
import { settings } from "../store/settings.js";
import { send } from "./transport.js";

/** Loads the language chosen in the settings, else the browser's, else English. @param {string[]} available */
export async function loadWords(available) {
  const wishes = [settings().language, ...navigator.languages].flatMap((tag) => [tag, tag.split("-")[0]]);
  const code = wishes.find((wish) => available.includes(wish)) ?? "en";
  const { status, text } = await send({ method: "GET", path: `/api/words/${code}`, lang: code });
  if (status !== 200) throw new Error(text);
  useWords(code, JSON.parse(text));
}
