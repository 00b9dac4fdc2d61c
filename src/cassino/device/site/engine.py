"""The engine's files: Pyodide, the library of other people's Python, and the game with its kernel."""

import gzip
import hashlib
import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

from cassino.device.site import licences, tools

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
LIBRARY = "lib/python3.14"
PACKAGES = f"{LIBRARY}/site-packages"

_SHIPPED = ("api", "bots", "coach", "core", "device", "i18n", "learn", "tables")
_NOT_SHIPPED = ("device/site/*", "bots/training/*", "*/__pycache__/*", "*/__main__.py")
# What a card game with no network, terminal or processes never imports.
_UNUSED = """
    _markupbase.py _pydatetime.py _pydecimal.py _pyio.py _pyrepl/* argparse.py asyncio/proactor_events.py
    asyncio/tools.py asyncio/windows* bdb.py cProfile.py cmd.py compileall.py concurrent/futures/process.py
    concurrent/interpreters/* configparser.py ctypes/macholib/* dbm/* doctest.py email/_header_value_parser.py
    email/mime/* encodings/cp[05-9]* encodings/iso* encodings/mac* filecmp.py fileinput.py ftplib.py html/*
    http/cookie* http/server.py imaplib.py logging/config.py logging/handlers.py mailbox.py modulefinder.py
    multiprocessing/* optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py pstats.py pyclbr.py
    pydoc.py smtplib.py socketserver.py sqlite3/* symtable.py tabnanny.py tarfile.py timeit.py trace.py
    tracemalloc.py unittest/* wave.py wsgiref/* xml/dom/* xml/etree/* xmlrpc/* zipapp.py
    site-packages/*.dist-info/* site-packages/*.pyi site-packages/*/cli* site-packages/charset_normalizer/*.so
    site-packages/pydantic/experimental/* site-packages/pydantic/mypy.py site-packages/pydantic/v1/*
""".split()  # noqa: SIM905


@contextmanager
def runtime() -> Iterator[Path]:
    """A folder of all that is not ours. It changes only with the pins, so it is kept between builds."""
    recipe = _digest(path.read_bytes() for path in _files(HERE) if path.suffix != ".pyc")
    with tempfile.TemporaryDirectory() as scratch:
        folder = tools.cache_folder(Path(scratch)) / f"site-{recipe}"
        if not _is_whole(folder):
            shutil.rmtree(folder, ignore_errors=True)
            _make_runtime(folder)
        yield folder


def game(runtime: Path, kernel: bytes) -> bytes:
    """Our own code, data and kernel, as a compressed bundle."""
    sources = [PACKAGE / "__init__.py", *(path for part in _SHIPPED for path in _files(PACKAGE / part))]
    files = {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in sources}
    files = {name: content for name, content in files.items() if not _is_among(name, _NOT_SHIPPED)}
    files["device/kernel.wasm"] = kernel
    return _bundle(runtime / "pyodide", {f"{PACKAGES}/cassino/{name}": files[name] for name in files})


def _make_runtime(folder: Path) -> None:
    """Made beside its place and then moved, so that two builds at once do not meet."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        made, wheels = Path(scratch, "runtime"), Path(scratch, "wheels")
        made.mkdir()
        pyodide = made / "pyodide"
        tools.fetch_pyodide(pyodide)
        tools.fetch_wheels(wheels)
        with zipfile.ZipFile(pyodide / "python_stdlib.zip") as archive:
            files = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
        files |= {f"site-packages/{p.relative_to(wheels).as_posix()}": p.read_bytes() for p in _files(wheels)}
        used = {f"{LIBRARY}/{name}": files[name] for name in files if not _is_among(name, _UNUSED)}
        (made / "library").write_bytes(_bundle(pyodide, used))
        (made / "interpreter").write_bytes(
            gzip.compress((pyodide / "pyodide.asm.wasm").read_bytes(), mtime=0)
        )
        (made / "licences.txt").write_text(licences.gathered(wheels), encoding="utf-8")
        (made / "digest").write_text(_contents(made))
        if not folder.exists():
            made.rename(folder)


def _bundle(pyodide: Path, files: Mapping[str, bytes]) -> bytes:
    """Compiled, since that is most of the time to start, in the form that the page's `python.js` unpacks."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        tools.run_node(HERE / "compile.mjs", pyodide, Path(scratch))
        made = {f"/{p.relative_to(scratch).as_posix()}": p.read_bytes() for p in _files(Path(scratch))}
    index = json.dumps([[name, len(content)] for name, content in made.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *made.values()]), mtime=0)


def _is_whole(folder: Path) -> bool:
    digest = folder / "digest"
    return digest.exists() and digest.read_bytes() == _contents(folder).encode()


def _contents(folder: Path) -> str:
    return _digest(path.read_bytes() for path in _files(folder) if path.name != "digest")


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _is_among(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
