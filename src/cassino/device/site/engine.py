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

from cassino.bots.wasm.runtime import MODULE
from cassino.device.site import licences, tools
from cassino.i18n.phrases import DEFAULT_LANGUAGE, languages

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
LIBRARY = "lib/python3.14"
PACKAGES = f"{LIBRARY}/site-packages"

_SHIPPED = ("api", "bots", "coach", "core", "device", "i18n", "learn", "tables")
_SERVERS_ONLY = ("api/*club*",)
_NEEDS_NUMBA = ("bots/training/*", "bots/kernel/rules/*", "bots/kernel/search/*")
_NOT_SHIPPED = ("device/site/*", *_NEEDS_NUMBA, "*/__pycache__/*", "*/__main__.py", *_SERVERS_ONLY)
_LOCALES = "i18n/locales"
_RECIPE = ("engine.py", "tools.py", "wheels.txt", "compile.mjs", "zstandard.mjs", "licence*")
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
    recipe = _digest(path.read_bytes() for path in _files(HERE) if _is_among(_name(path, HERE), _RECIPE))
    with tempfile.TemporaryDirectory() as scratch:
        folder = tools.cache_folder(Path(scratch)) / f"site-{recipe}"
        if not _is_whole(folder):
            shutil.rmtree(folder, ignore_errors=True)
            _make_runtime(folder)
        yield folder


def game(runtime: Path, kernel: bytes) -> bytes:
    """Our own code, data and kernel, with the language that others fall back on, as a gzipped bundle."""
    sources = [PACKAGE / "__init__.py", *(path for part in _SHIPPED for path in _files(PACKAGE / part))]
    left_out = [*_NOT_SHIPPED, *(f"{_LOCALES}/{lang}/*" for lang in languages() if lang != DEFAULT_LANGUAGE)]
    files = _installed(path for path in sources if not _is_among(_name(path, PACKAGE), left_out))
    files[f"{PACKAGES}/cassino/{_name(MODULE, PACKAGE)}"] = kernel
    return _gzipped(_bundle(_compiled(runtime / "pyodide", files)))


def other_languages() -> dict[str, bytes]:
    """Each as a gzipped bundle, which a device fetches only if it uses it."""
    return {
        lang: _gzipped(_bundle(_installed(_files(PACKAGE / _LOCALES / lang))))
        for lang in languages()
        if lang != DEFAULT_LANGUAGE
    }


def _installed(paths: Iterable[Path]) -> dict[str, bytes]:
    return {f"{PACKAGES}/cassino/{_name(path, PACKAGE)}": path.read_bytes() for path in paths}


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
        (made / "library").write_bytes(_bundle(_compiled(pyodide, used)))
        tools.run_node(HERE / "zstandard.mjs", pyodide, made / "library")
        (made / "interpreter").write_bytes(_gzipped((pyodide / "pyodide.asm.wasm").read_bytes()))
        decoder = tools.fetch_package(tools.DECODER, tools.DECODER_INTEGRITY)
        (made / "decoder").write_bytes(decoder["esm/index.mjs"])
        notices = licences.gathered(wheels, f"{tools.DECODER}\n\n{decoder['LICENSE'].decode()}")
        (made / "licences.txt").write_text(notices, encoding="utf-8")
        (made / "digest").write_text(_contents(made))
        if not folder.exists():
            made.rename(folder)


def _compiled(pyodide: Path, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Compiling would be most of the time to start."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        tools.run_node(HERE / "compile.mjs", pyodide, Path(scratch))
        return {_name(path, Path(scratch)): path.read_bytes() for path in _files(Path(scratch))}


def _bundle(files: Mapping[str, bytes]) -> bytes:
    """In the form that the page's `download.js` unpacks."""
    index = json.dumps([[f"/{name}", len(content)] for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _name(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()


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
