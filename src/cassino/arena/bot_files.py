"""The files that bots play by. Results count as one experiment only while those stay the same."""

import hashlib
import os
import re
import stat
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from cassino.core.errors import CassinoError
from cassino.i18n.text import printable

Digests = Mapping[str, str | None]  # None for a file that a bot itself writes, which is no part of it

WEIGHTS = {".bin", ".h5", ".npy", ".npz", ".onnx", ".pkl", ".pt", ".pth", ".safetensors", ".zip"}
CODE = {".cjs", ".jar", ".jl", ".js", ".lua", ".mjs", ".pl", ".py", ".r", ".rb", ".sh", ".so", ".ts", ".wasm"}
_ABSENT = "absent"
_LONGEST_SOURCE = 1_000_000  # bytes
_WORD = re.compile(r"[\w./-]+")


@dataclass
class BotFiles:
    """A file is known by its path from the first of the `roots` that has it, as an import would find it."""

    roots: tuple[str, ...]
    digests: dict[str, str | None] = field(default_factory=dict)

    def note(self, read: Iterable[str], written: Iterable[str] = ()) -> None:
        self.add(dict.fromkeys(map(self._key, written)))
        self.add({self._key(path): digest_of(Path(self.roots[0], path)) for path in read})

    def add(self, digests: Digests) -> Digests:
        """Returns those that are news. Refuses a file that has been seen with other contents."""
        news = {}
        for key, digest in digests.items():
            if key not in self.digests or (digest is None and self.digests[key]):
                news[key] = digest
            elif self.digests[key] not in (digest, None):
                raise CassinoError("arena_bot.edited", file=printable(key))
        self.digests |= news
        return news

    def first_changed(self) -> str | None:
        found = ((key, digest) for key, digest in self.digests.items() if digest)
        return next((key for key, digest in found if digest_of(self._place(key)) != digest), None)

    def _place(self, key: str) -> Path:
        places = [Path(self.roots[0], root, key) for root in self.roots]
        return next(filter(os.path.exists, places), places[0])

    def _key(self, path: str) -> str:
        file = Path(self.roots[0], path)
        keys = (file.relative_to(root).as_posix() for root in self.roots if file.is_relative_to(root))
        return next((key for key in keys if self._place(key) == file), str(file))


def digest_of(file: Path) -> str:
    try:
        status = file.stat()
        if stat.S_ISREG(status.st_mode):
            return _digest(file, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except (OSError, ValueError):
        pass
    return _ABSENT


@lru_cache(maxsize=1 << 12)
def _digest(file: Path, *version: int) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:16]


def named_in(text: str, folder: Path, kinds: set[str], sources: Iterable[Path] = ()) -> set[Path]:
    """The files of these kinds that a text or the `sources` name, and those that they name in turn."""
    found = {*sources, *_named(text, {folder}, ".py", kinds)}
    unread = [*found]
    while unread:
        file = unread.pop()
        further = {*_named(_source_text(file), {file.parent, folder}, file.suffix, kinds)} - found
        found |= further
        unread += further
    return found


def _source_text(file: Path) -> str:
    try:
        is_source = file.suffix not in WEIGHTS and file.stat().st_size <= _LONGEST_SOURCE
        return file.read_text(encoding="utf-8-sig") if is_source else ""
    except (OSError, ValueError):
        return ""


def _named(text: str, folders: set[Path], suffix: str, kinds: set[str]) -> Iterator[Path]:
    """A word may be a file's path, with or without its suffix, or a module's dotted name."""
    for word in set(_WORD.findall(text)):
        module = word.strip(".").replace(".", "/")
        packages = (f"{module}/{entry}{suffix}" for entry in ("__init__", "__main__", "index"))
        for name in {word, word + suffix, module + suffix, *packages}:
            for file in (folder / name for folder in folders):
                if file.suffix.lower() in kinds and os.path.isfile(file):  # noqa: PTH113 (any word is safe)
                    yield file.resolve()
