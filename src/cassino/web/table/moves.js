/** Reads the canonical move notation. What is legal is for the server to say. */

import { t } from "../kit/words.js";
import { cardText } from "./cards/card.js";

/** @typedef {{verb: "trail" | "capture" | "build", played: string[], loose: string[], builds: number[], value: number}} Move */

/** @param {string} text @returns {Move} */
export function parseMove(text) {
  const [played, word, ...rest] = text.split(" ");
  const taken = word === "builds" ? rest.slice(2) : rest;
  return {
    verb: word === "builds" ? "build" : word === "takes" ? "capture" : "trail",
    played: played.split("+"),
    loose: taken.filter((item) => item[0] !== "["),
    builds: taken.filter((item) => item[0] === "[").map((item) => Number(item.slice(1, -1))),
    value: word === "builds" ? Number(rest[0]) : 0,
  };
}

/** A move in words, such as "Take 4♥ and the build of 10". @param {string} text */
export function moveLabel(text) {
  const { verb, played, loose, builds, value } = parseMove(text);
  const taken = [...loose.map(cardText), ...builds.map((build) => t("play.the_build", { value: build }))];
  return t(`label.${verb}`, { played: played.map(cardText), taken, value });
}
