"""Writes the site. Each edition's code has a folder named by its hash, so old and new files cannot mix."""

import base64
import hashlib
import json
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import distribution
from pathlib import Path

from cassino.core.errors import CassinoError
from cassino.device.site import engine, nostr, page, tools
from cassino.device.site.addresses import split_address
from cassino.device.site.relays import DEFAULT_RELAYS, relay_addresses
from cassino.i18n.text import printable, quoted

PIECE_BYTES = 1 << 19  # what an interrupted download can lose of each file
_EDITION = re.compile(r"app-[0-9a-f]{12}")
_SCRIPTS = {
    "engine/pyodide.js": "pyodide/pyodide.mjs",
    "engine/pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "engine/zstandard.js": "decoder",
}
_OF_ONE_LANGUAGE = re.compile(r"(?:api|engine)/words/([\w-]+)\.\w+")


def build_site(
    folder: Path,
    server: str | None = None,
    tell: Callable[[str], object] = str,
    relays: Sequence[str] = DEFAULT_RELAYS,
) -> int:
    """Writes the site, or replaces one, and gives its bytes. `tell` hears the name of each slow step."""
    addresses = relay_addresses(relays)
    host = {
        "friends": False,
        "friends_url": server and _address(server),
        "relays": [] if server else addresses,
    }
    if (folder / "index.html").exists() and not is_site(folder):
        raise CassinoError("site_failed.in_the_way", folder=printable(str(folder)))
    folder.mkdir(parents=True, exist_ok=True)

    tell("kernel")
    from cassino.bots.wasm.build import build  # Numba takes a while to load.

    kernel = build()
    tell("runtime")
    with engine.runtime() as runtime:
        tell("game")
        streams = {name: (runtime / name).read_bytes() for name in ("interpreter", "library")}
        streams["game"] = engine.game(runtime, kernel)
        scripts = {name: (runtime / source).read_bytes() for name, source in _SCRIPTS.items()}
        licences = _own_licence() + (runtime / "licences.txt").read_text(encoding="utf-8")
    parts = {"scripts": scripts} | {name: _pieces(name, stream) for name, stream in streams.items()}
    parts["languages"] = {f"engine/words/{lang}.bin": each for lang, each in engine.other_languages().items()}
    library = nostr.library()
    notices = (licences + library.licences).encode("utf-8-sig")
    relayed = {name: text.encode() for name, text in library.scripts.items()}
    files = assemble({**page.files(), **relayed, "licences.txt": notices}, parts)
    write(folder, {"host.json": json.dumps(host).encode(), **files})
    return sum(map(len, files.values()))


def is_site(folder: Path) -> bool:
    return all((folder / name).is_file() for name in ("host.json", "service-worker.js", "index.html"))


def assemble(web: Mapping[str, bytes], parts: Mapping[str, Mapping[str, bytes]]) -> dict[str, bytes]:
    """Every file by its path, from the page's files and those of each part of the engine."""
    answers = page.fixed_answers()
    files = {**web, **{f"{path[1:]}.json": text.encode() for path, text in answers.items()}}
    files |= {name: content for part in parts.values() for name, content in part.items()}
    hashes = {name: _integrity(content) for name, content in files.items()}
    edition = f"app-{hashlib.sha256(repr(hashes).encode()).hexdigest()[:12]}"
    paths = {name: name if page.stays_at_root(name) else f"{edition}/{name}" for name in files}
    listed = {
        name: {"path": paths[name], "size": len(files[name]), "integrity": hashes[name]} for name in files
    }
    for name, file in listed.items():
        if found := _OF_ONE_LANGUAGE.fullmatch(name):
            file["language"] = found[1]
    engine_files = {name: [listed[each] for each in part] for name, part in parts.items()}
    index = page.index(edition, {"engine": {**engine_files, "abi": tools.ABI}, "answers": list(answers)})
    return {
        **{paths[name]: content for name, content in files.items()},
        "index.html": index.encode(),
        "service-worker.js": page.service_worker({"page": index, "files": list(listed.values())}).encode(),
    }


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """In order, each whole, so that a host which serves the folder meanwhile has one edition or the other."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{path.name}.part")
        try:
            unfinished.write_bytes(content)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    current = {name.partition("/")[0] for name in files}
    for old in folder.iterdir():
        if _EDITION.fullmatch(old.name) and old.name not in current:
            shutil.rmtree(old)


def _pieces(name: str, stream: bytes) -> dict[str, bytes]:
    """Not named `.gz`, which some hosts would unpack on the way."""
    starts = enumerate(range(0, len(stream), PIECE_BYTES))
    return {f"engine/{name}-{number}.bin": stream[start : start + PIECE_BYTES] for number, start in starts}


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _address(text: str) -> str:
    """A server's address, as a link. Without a scheme it is taken to be https."""
    parts = split_address(text, "https", "http")
    if parts is None:
        raise CassinoError("site_failed.address", url=quoted(text))
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/"


def _own_licence() -> str:
    return f"Cassino\n\n{distribution('cassino').read_text('licenses/LICENSE')}"
