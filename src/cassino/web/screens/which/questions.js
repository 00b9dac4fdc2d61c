/** Four questions about the rules, and the well-known rules that come nearest to the answers. */

/** @typedef {import("../../types.js").RulesChoice} RulesChoice */
/** @typedef {Record<string, string[]>} Answer By switch, the values that fit it. The first is the usual one. */

/** @type {Record<string, Record<string, Answer>>} */
export const QUESTIONS = {
  courts: {
    pairs: { courts: ["pair_only"], high_cards: ["none"] },
    valued: { courts: ["valued"], high_cards: ["none"] },
    ace: { courts: ["valued"], high_cards: ["ace"] },
    cassinos: { courts: ["valued"], high_cards: ["finnish", "either"] },
  },
  builds: { yes: { builds: ["multiple"] }, no: { builds: ["off"] } },
  capture: {
    free: { must_capture: ["off"] },
    pairs: { must_capture: ["pairs"] },
    forced: { must_capture: ["any"] },
  },
  sweeps: {
    yes: { sweeps: ["every", "while_stock"] },
    last: { sweeps: ["final_play"] },
    no: { sweeps: ["none"] },
  },
};

/**
 * The preset that fits most answers, changed to fit the rest.
 * @param {import("#api").RuleBook} book
 * @param {Answer[]} answers
 * @param {string[]} preferred Which presets win a tie.
 * @returns {RulesChoice}
 */
export function nearestRules(book, answers, preferred) {
  const wanted = answers.flatMap((answer) => Object.entries(answer));
  const fitted = [...preferred, ...Object.keys(book.presets)].map((preset) => ({
    preset,
    misfits: wanted.filter(([name, values]) => !values.includes(String(book.presets[preset].switches[name]))),
  }));
  const [{ preset, misfits }] = fitted.sort((a, b) => a.misfits.length - b.misfits.length);
  return { preset, switches: Object.fromEntries(misfits.map(([name, [usual]]) => [name, usual])) };
}
