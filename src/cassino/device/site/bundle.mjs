// Writes a module with all that it imports, and no more, as one file: node bundle.mjs SOURCE TARGET

import { build } from "esbuild-wasm";

const [source, outfile] = process.argv.slice(2);
await build({ entryPoints: [source], outfile, bundle: true, minify: true, format: "esm", target: "es2022" });
