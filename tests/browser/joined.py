"""The page with its scripts in one file, and its first styles in another.

Every test has a browser of its own, and fetching a hundred modules anew took most of a test's time.
The modules still run only when they are first asked for. `in_module` finds them in `self.joinedModules`.
"""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from cassino.server.http.files import WEB
from tests.live import LiveServer
from tests.needs import require

_NODE_MODULES = Path(__file__).parents[2] / "node_modules"
_ESBUILD = _NODE_MODULES / ".bin" / "esbuild"
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="(.*?)">')
_SERVE_FOLDER = """
import pathlib, sys, cassino.cli, cassino.server.http.files as files
files.WEB = pathlib.Path(sys.argv.pop(1))
cassino.cli.main()
"""


def joined_copy(page, target):
    """Of the page's own folder, or of a built site."""
    shutil.copytree(page, target)
    html = (target / "index.html").read_text(encoding="utf-8")
    app = target / re.search(r'<script type="module" src="(.*?)"', html)[1]
    app.write_bytes(_scripts_in(app.parent))
    first, *others = _STYLESHEET.findall(html)
    (target / first).write_bytes(b"\n".join((target / name).read_bytes() for name in (first, *others)))
    html = _STYLESHEET.sub(lambda link: link[0] if link[1] == first else "", html)
    (target / "index.html").write_text(re.sub('<link rel="modulepreload".*?>', "", html), encoding="utf-8")
    return target


def joined_server(folder):
    return LiveServer(folder, program=("-c", _SERVE_FOLDER, joined_copy(WEB, folder / "web")))


def _scripts_in(folder):
    require(_ESBUILD.exists(), "esbuild (run npm ci)")
    names = [path.relative_to(WEB).as_posix() for path in sorted(WEB.rglob("*.js"))]
    names = [name for name in names if (folder / name).exists()]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "node_modules").symlink_to(_NODE_MODULES)
        for name in names:
            source, copy = (folder / name).read_text(encoding="utf-8"), Path(scratch, name)
            own_address = f"new URL({json.dumps(name)}, import.meta.url).href"
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(source.replace("import.meta.url", own_address), encoding="utf-8")
        loaders = ", ".join(f'"{name}": () => import("./{name}")' for name in names)
        entry = f'self.joinedModules = {{ {loaders} }}; import("./app.js");'
        command = [_ESBUILD, "--bundle", "--format=esm", "--log-level=error"]
        return subprocess.check_output(command, input=entry.encode(), cwd=scratch)
