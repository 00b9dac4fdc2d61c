"""The page, made ready to stand alone: its first file, its fixed answers and its service worker."""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from cassino.api.local import LocalApi, MemoryStore
from cassino.i18n.markup import with_every_language
from cassino.i18n.phrases import languages

WEB = Path(__file__).parents[2] / "web"
WORKER = "transport/device/service-worker.js"

_FIRST_MODULES = ("app.js", "screens/home/page.js", "transport/device/transport.js")
_IMPORT = re.compile(r'^(?:import|export)\b[^;"]*\bfrom "(\.[^"]+)";', re.MULTILINE)


def files() -> dict[str, bytes]:
    found = {path.relative_to(WEB).as_posix(): path for path in sorted(WEB.rglob("*.*"))}
    return {name: path.read_bytes() for name, path in found.items() if name not in ("index.html", WORKER)}


def stays_at_root(name: str) -> bool:
    """Icons and the manifest, whose addresses an installed app remembers."""
    return "/" not in name and not name.endswith(".js")


def fixed_answers() -> dict[str, str]:
    """All that the first page asks of the API, by path, so that it need not wait for the engine."""
    api = LocalApi(MemoryStore())
    paths = ["/api/server", "/api/rules", *(f"/api/words/{lang}" for lang in languages())]
    return {path: api.request("GET", path).text for path in paths}


def index(folder: str, site: Mapping[str, object]) -> str:
    """The page, with its code and styles in `folder`, and the element that its `site.js` reads."""
    html = with_every_language((WEB / "index.html").read_text(encoding="utf-8"))
    html = re.sub(r'="([\w/-]+\.(?:css|js))"', rf'="{folder}/\1"', html)
    head = [
        f'<link rel="stylesheet" href="{folder}/transport/device/device.css">',
        f'<script id="site" type="application/json">{json.dumps(site)}</script>',
        *(f'<link rel="modulepreload" href="{folder}/{name}">' for name in _with_imports(_FIRST_MODULES)),
    ]
    return html.replace("  </head>", "".join(f"    {line}\n" for line in head) + "  </head>")


def service_worker(edition: Mapping[str, object]) -> str:
    """One classic script, since not every browser lets a service worker import."""
    kept = (WEB / "transport/device/kept.js").read_text(encoding="utf-8").replace("\nexport ", "\n")
    own = _IMPORT.sub("", (WEB / WORKER).read_text(encoding="utf-8"))
    return f"self.edition = {json.dumps(edition)};\n{kept}{own}"


def _with_imports(names: Iterable[str]) -> list[str]:
    """Named at once, modules are fetched at once, and not each after the one that imports it."""
    found = list(names)
    for name in found:
        for relative in _IMPORT.findall((WEB / name).read_text(encoding="utf-8")):
            module = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if module not in found:
                found.append(module)
    return found
