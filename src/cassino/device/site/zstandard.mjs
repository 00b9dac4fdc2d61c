// Compresses a file in place, with Pyodide's Python, since ours has no Zstandard: node zstandard.mjs PYODIDE FILE
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, file] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: runtime });
pyodide.FS.writeFile("/file", readFileSync(file));
pyodide.runPython(`
from compression import zstd
from pathlib import Path

Path("/file").write_bytes(zstd.compress(Path("/file").read_bytes(), level=19))
`);
writeFileSync(file, pyodide.FS.readFile("/file"));
