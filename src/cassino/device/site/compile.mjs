// Compiles a folder's Python files in place, with the Python that will run them: node compile.mjs PYODIDE FOLDER
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Node's own report would quote a megabyte of Pyodide's source.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
// Tracebacks keep their lines but lose their columns, which are a fifth of the compressed code.
const pyodide = await loadPyodide({ indexURL: runtime, env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/staged", folder);
pyodide.runPython(`
import py_compile
from pathlib import Path

for source in sorted(Path("/staged").rglob("*.py")):
    name = source.relative_to("/staged")
    # Docstrings and assertions go, except from ours and from Pyodide's, which reads its own.
    whole = {"cassino", "pyodide", "_pyodide"} & set(name.parts)
    py_compile.compile(
        source, f"{source}c", f"/{name}", doraise=True, optimize=0 if whole else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
