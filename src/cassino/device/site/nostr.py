"""The relay transport as the site has it: minified, with the parts of nostr-tools that it uses."""

import hashlib
import json
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from cassino.device.site import tools

FOLDER = "transport/relay"
WEB = Path(__file__).parents[2] / "web"

_PINS = Path(__file__).with_name("nostr_packages.json")
_BUNDLE = Path(__file__).with_name("bundle.mjs")
_BUNDLER = "esbuild-wasm"


class Library(NamedTuple):
    scripts: dict[str, str]  # by their paths in the page's folder
    licences: str


def library() -> Library:
    """It seldom changes, so it is kept between builds."""
    recipe = hashlib.sha256(b"".join(path.read_bytes() for path in (_PINS, _BUNDLE, *_sources())))
    with tempfile.TemporaryDirectory() as scratch:
        kept = tools.cache_folder(Path(scratch)) / f"nostr-{recipe.hexdigest()[:16]}.json"
        try:
            return Library(*json.loads(kept.read_bytes()))
        except (OSError, ValueError):  # Not made yet, or cut short.
            made = _bundled(Path(scratch))
            kept.write_text(json.dumps(made), encoding="utf-8")
            return made


def _bundled(folder: Path) -> Library:
    pins: dict[str, str] = json.loads(_PINS.read_bytes())
    with ThreadPoolExecutor() as pool:
        packages = dict(zip(pins, pool.map(tools.fetch_package, pins, pins.values()), strict=True))
    licences = ""
    for package, files in packages.items():
        name = package.rpartition("@")[0]
        for path, content in files.items():
            target = folder / "node_modules" / name / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
        if name != _BUNDLER:
            licences += f"\n\n{'=' * 78}\n{package}\n\n{files['LICENSE'].decode()}"
    for source in (_BUNDLE, *_sources()):
        (folder / source.name).write_bytes(source.read_bytes())
    tools.run_node(folder / _BUNDLE.name, folder / "made", *(folder / source.name for source in _sources()))
    made = sorted((folder / "made").iterdir())
    return Library({f"{FOLDER}/{path.name}": path.read_text(encoding="utf-8") for path in made}, licences)


def _sources() -> list[Path]:
    return sorted((WEB / FOLDER).glob("*.js"))


def copy_for_node(folder: Path) -> Path:
    """The page's modules, in a new folder from which Node can import them."""
    shutil.copytree(WEB, folder, copy_function=shutil.copyfile)
    for name, text in {**library().scripts, "package.json": '{"type": "module"}'}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder
