/** The page's layers. Each imports only from those before it, and no screen from another. */

const WEB = "^src/cassino/web/";
const LAYERS = ["kit", "store", "transport", "table", "parts", "screens"];

const rule = (name, from, to) => ({ name, severity: "error", from, to });

export default {
  options: {
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import"] },
  },
  forbidden: [
    rule("no-cycle", {}, { circular: true }),
    rule("no-missing-module", {}, { couldNotResolve: true }),
    ...LAYERS.map((layer, index) =>
      rule(
        `${layer}-imports-only-lower-layers`,
        { path: `${WEB}${layer}/` },
        { path: WEB, pathNot: `${WEB}(${LAYERS.slice(0, index + 1).join("|")})/` },
      ),
    ),
    rule(
      "no-screen-imports-another",
      { path: `${WEB}screens/([^/]+)/` },
      { path: `${WEB}screens/`, pathNot: `${WEB}screens/$1/` },
    ),
    rule(
      "nothing-outside-the-layers",
      { path: `${WEB}app\\.js` },
      { path: WEB, pathNot: `${WEB}(${LAYERS.join("|")})/` },
    ),
  ],
};
