import { layoutText } from "../learn/layout.js";
import { rulesToText } from "../rules/rules.js";

/**
 * The analysis board at a move of a record, with the cards as its player saw them.
 * @param {import("../records/record-source.js").RecordSource} source
 * @param {import("../../types.js").TableRules} rules
 * @param {Pick<import("#api").PositionJson, "hands" | "table" | "builds" | "turn" | "partnerships">} position
 * @param {number} number The hand's.
 * @param {number} index
 */
export function boardPath(source, rules, { hands, table, builds, turn, partnerships }, number, index) {
  /** @param {number} seat */
  const relation = (seat) => (seat === turn ? 0 : partnerships && (seat - turn) % 2 === 0 ? 2 : 1);
  const seen = builds.map((build) => ({ ...build, owner: relation(build.owner) }));
  return source.link("/legal", {
    rules: rulesToText({ preset: rules.preset, switches: rules.changes }),
    ...layoutText({ hand: hands[turn], table, builds: seen }),
    from: source.id,
    number,
    index,
  });
}
