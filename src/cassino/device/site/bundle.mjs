// Minifies modules, and takes into nostr.js what it imports, and no more: node bundle.mjs FOLDER SOURCE...

import { build } from "esbuild-wasm";

const [outdir, ...sources] = process.argv.slice(2);
for (const bundle of [false, true]) {
  const entryPoints = sources.filter((source) => source.endsWith("nostr.js") === bundle);
  await build({ entryPoints, outdir, bundle, minify: true, format: "esm", target: "es2022" });
}
