import { h, setNumbers } from "../../kit/dom.js";

const CARDS_A_LAYER = 3;
const MOST_LAYERS = 12;
const MOST_SWEEPS = 3;

/** A side's captured cards as a heap that grows, with a card crosswise for each sweep. @param {import("../../types.js").Counts} counts */
export function pileElement({ cards, sweeps }) {
  /** @param {number} count @param {string | null} kind */
  const layers = (count, kind) =>
    Array.from({ length: count }, (_, layer) => setNumbers(h("i", { class: kind }), { layer }));
  return h(
    "span",
    { class: "pile", "aria-hidden": true },
    layers(Math.min(MOST_SWEEPS, sweeps), "crosswise"),
    layers(Math.min(MOST_LAYERS, Math.ceil(cards / CARDS_A_LAYER)), null),
  );
}
