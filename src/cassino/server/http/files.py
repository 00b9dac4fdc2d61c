"""The page's files, and answers that never change: compressed once, and revalidated by ETag."""

import gzip
import hashlib
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cassino.api.errors import WrongMethod
from cassino.i18n.markup import with_every_language
from cassino.server.http.exchange import Exchange
from cassino.tables.refusal import Missing

WEB = Path(__file__).resolve().parents[2] / "web"
_NAME = re.compile(r"[\w-]+(?:/[\w-]+)*(?:\.\w+)+", re.ASCII)
# No string in the page runs over a line's end, so none can hold what this finds.
_LINE_START = re.compile(rb"^ *(?:/\*(?s:.*?)\*/|//.*)?", re.MULTILINE)
# Not `mimetypes`, which on Windows believes the registry. Other kinds of file are not served.
_TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".ico": "image/x-icon",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webmanifest": "application/manifest+json",
}


class Asset(NamedTuple):
    media_type: str
    etag: str
    plain: bytes
    packed: bytes

    @classmethod
    def of(cls, content: bytes, suffix: str) -> "Asset":
        etag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
        packed = content if suffix == ".bin" else gzip.compress(content, mtime=0)
        return cls(_TYPES[suffix], etag, content, packed)

    async def send(self, exchange: Exchange) -> None:
        headers = [
            (b"etag", self.etag.encode()),
            (b"cache-control", b"no-cache"),
            (b"vary", b"accept-encoding"),
        ]
        if self.etag in exchange.header(b"if-none-match"):
            return await exchange.answer(304, headers, b"")
        headers.append((b"content-type", self.media_type.encode()))
        if _accepts_gzip(exchange.header(b"accept-encoding")) and len(self.packed) < len(self.plain):
            return await exchange.answer(200, [*headers, (b"content-encoding", b"gzip")], self.packed)
        return await exchange.answer(200, headers, self.plain)


def page_file(static_site: Path | None, method: str, address: str) -> Asset:
    if method != "GET":
        raise WrongMethod("wrong_method", allowed="GET")
    name = address[1:] or "index.html"
    if not _NAME.fullmatch(name):
        raise Missing("not_found")
    path = (static_site or WEB) / name
    try:
        asset = _file(path, path.stat().st_mtime_ns) if path.suffix in _TYPES else None
    except OSError:
        asset = None
    if asset is None:
        raise Missing("not_found")
    return asset


@lru_cache(1024)
def _file(path: Path, _modified: int) -> Asset:
    content = path.read_bytes()
    if path == WEB / "index.html":
        content = with_every_language(content.decode()).encode()
    is_source = path.suffix in (".js", ".css") and path.is_relative_to(WEB)
    return Asset.of(without_comments(content) if is_source else content, path.suffix)


def without_comments(source: bytes) -> bytes:
    """Less the comments and indents that begin its lines: a quarter of what is sent. No line moves."""
    return _LINE_START.sub(lambda found: b"\n" * found[0].count(b"\n"), source)


def _accepts_gzip(header: str) -> bool:
    for coding in header.replace(" ", "").lower().split(","):
        name, _, weight = coding.partition(";q=")
        if name == "gzip":
            return not weight or bool(weight.strip("0."))
    return False
