"""Operations that concern no table."""

import re
import time
from collections.abc import Mapping, Sequence
from typing import Literal

from typing_extensions import TypedDict

from cassino import bots
from cassino.api.backend import About, Backend
from cassino.api.limits import NAME_LENGTH
from cassino.api.registry import operation
from cassino.i18n import phrases
from cassino.i18n.phrases import Phrase, languages
from cassino.tables.refusal import Missing

_WORDED_HERE = re.compile(
    r"(award|diagram|error|expected|handover|idea|note|record|won)\.|(guide|lesson)\.\w+\."
    r"|coach\.(advice|assumed|luck|play|ranks|read|real|stake|standing|summary|who|why)\."
)


class Health(TypedDict):
    status: Literal["ok"]


class Time(TypedDict):
    now: float


class LanguageName(TypedDict):
    code: str
    name: str


class ServerInfo(TypedDict):
    """`share_url` is the address to put in links, or null for the page's own; `other_urls` are the same
    server's on other networks. `levels` rise in strength."""

    version: str
    share_url: str | None
    other_urls: Sequence[str]
    levels: Sequence[str]
    default_level: str
    languages: Sequence[LanguageName]
    limits: Mapping[str, int]


@operation("GET", "/api/health")
def health(backend: Backend) -> Health:
    """Whether play can go on."""
    backend.check_health()
    return {"status": "ok"}


@operation("GET", "/api/time")
def now() -> Time:
    """The move clocks' time, in seconds since 1970."""
    return {"now": time.time()}


@operation("GET", "/api/server")
def server(about: About) -> ServerInfo:
    """The levels, languages and limits."""
    return {
        "version": about.version,
        "share_url": about.share_url,
        "other_urls": about.other_urls,
        "levels": bots.LEVELS,
        "default_level": bots.DEFAULT_LEVEL,
        "languages": [{"code": lang, "name": Phrase("server.language").text(lang)} for lang in languages()],
        "limits": {**about.limits, "name_length": NAME_LENGTH},
    }


@operation("GET", "/api/catalogue/{lang}", constant=True)
def catalogue(lang: str) -> Mapping[str, str | Mapping[str, str]]:
    """A language's words, by key."""
    if lang not in languages():
        raise Missing("not_found")
    return {
        key: text for key, text in phrases.catalogue(lang).items() if not key.startswith(("cli.", "arena."))
    }


@operation("GET", "/api/words/{lang}", constant=True)
def words(lang: str) -> Mapping[str, str | Mapping[str, str]]:
    """The page's part of the catalogue."""
    return {key: text for key, text in catalogue(lang).items() if not _WORDED_HERE.match(key)}
