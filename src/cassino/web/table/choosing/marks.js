/** Marks on the cards of the table and the hand. */

import { all } from "../../kit/dom.js";

/** @typedef {Partial<import("../../types.js").Selection>} Pieces */

/** @param {HTMLElement} piece @param {Pieces} pieces */
export function isAmong({ dataset }, { cards = [], loose = [], builds = [] }) {
  return dataset.card ? [...cards, ...loose].includes(dataset.card) : builds.includes(Number(dataset.build));
}

/** Gives a class to the pieces named, and takes it from the others. @param {Element} root @param {string} name @param {Pieces | null | undefined} pieces */
export function markPieces(root, name, pieces) {
  for (const piece of all(root, ".piece")) piece.classList.toggle(name, isAmong(piece, pieces ?? {}));
}
