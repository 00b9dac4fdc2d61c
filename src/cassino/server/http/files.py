"""The page's files, words and rules: compressed once, and revalidated by ETag so that upgrades show."""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import Response

from cassino.api.dispatch import encode
from cassino.api.errors import WrongMethod
from cassino.api.operations.general import catalogue, words
from cassino.api.operations.rules import rule_book
from cassino.server.http import openapi
from cassino.server.node import Settings
from cassino.tables.refusal import Missing

WEB = Path(__file__).resolve().parents[2] / "web"
_NAME = re.compile(r"[\w-]+(?:/[\w-]+)*(?:\.\w+)+", re.ASCII)
# The second is where tools look.
_DOCUMENTS = {openapi.PATH: openapi.document, "/openapi.json": openapi.document, "/api/rules": rule_book}
_CATALOGUES = {"/api/catalogue": catalogue, "/api/words": words}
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


class _Asset(NamedTuple):
    media_type: str
    etag: str
    plain: bytes
    packed: bytes

    @classmethod
    def of(cls, content: bytes, suffix: str) -> "_Asset":
        etag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
        packed = content if suffix == ".bin" else gzip.compress(content, mtime=0)
        return cls(_TYPES[suffix], etag, content, packed)

    def answer(self, asked: Headers) -> Response:
        headers = {"etag": self.etag, "cache-control": "no-cache", "vary": "accept-encoding"}
        if self.etag in asked.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if _accepts_gzip(asked.get("accept-encoding", "")) and len(self.packed) < len(self.plain):
            return Response(self.packed, 200, {**headers, "content-encoding": "gzip"}, self.media_type)
        return Response(self.plain, 200, headers, self.media_type)


def answer(settings: Settings, method: str, path: str, asked: Headers) -> Response | None:
    """None for a request that is the API's to answer."""
    if method == "GET" and path in _DOCUMENTS:
        return _document(_DOCUMENTS[path]).answer(asked)
    if not path.startswith("/api/"):
        if method != "GET":
            raise WrongMethod("wrong_method", allowed="GET")
        if settings.static_site and path == "/host.json":
            host = {"friends": True, "share_url": settings.share_url, "other_urls": settings.other_urls}
            return _Asset.of(encode(host).encode(), ".json").answer(asked)
        return _page_file(settings.static_site or WEB, path[1:] or "index.html").answer(asked)
    route, _, lang = path.rpartition("/")
    if method == "GET" and route in _CATALOGUES:
        return _document(_CATALOGUES[route], lang).answer(asked)
    return None


def _page_file(folder: Path, name: str) -> _Asset:
    if not _NAME.fullmatch(name):
        raise Missing("not_found")
    path = folder / name
    try:
        asset = _file(path, path.stat().st_mtime_ns) if path.suffix in _TYPES else None
    except OSError:
        asset = None
    if asset is None:
        raise Missing("not_found")
    return asset


@lru_cache(512)
def _file(path: Path, _modified: int) -> _Asset:
    return _Asset.of(path.read_bytes(), path.suffix)


@lru_cache
def _document(make: Callable[..., object], *arguments: str) -> _Asset:
    return _Asset.of(encode(make(*arguments)).encode(), ".json")


def _accepts_gzip(header: str) -> bool:
    for coding in header.replace(" ", "").lower().split(","):
        name, _, weight = coding.partition(";q=")
        if name == "gzip":
            return not weight or bool(weight.strip("0."))
    return False
