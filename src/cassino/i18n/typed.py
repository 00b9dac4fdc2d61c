"""The words that people type, from each language's `typed.toml`. English's explains the format."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from cassino.i18n.phrases import DEFAULT_LANGUAGE
from cassino.i18n.text import plain

LOCALES = Path(__file__).parent / "locales"
LETTER = "[a-z\u00df-\u024f]"  # of the alphabets in which a space parts two words

Part = dict[str, Any]  # one file

_ACCENTED = re.compile("[\u00c0-\u024f]")


@cache
def typed_files() -> tuple[Path, ...]:
    """One for each language, in the order in which they are tried: English first."""
    files = LOCALES.glob("*/typed.toml")
    return tuple(sorted(files, key=lambda file: (file.parent.name != DEFAULT_LANGUAGE, file)))


def parts_of(file: Path) -> list[Part]:
    """What a language is read by: its own words, then English's, which hold the notation."""
    return [_read(each) for each in dict.fromkeys([file, typed_files()[0]])]


def commands(name: str) -> set[str]:
    """The words for a command at a prompt, in any language."""
    parts = map(_read, typed_files())
    return {word for part in parts for word in words_in(part.get("commands", {}).get(name, ""))}


def words_in(listed: str) -> list[str]:
    return [word.replace("_", " ") for word in listed.split()]


def folded(text: str) -> str:
    """As words are compared: plain, in lower case, with no accents and single spaces."""
    return " ".join(unaccented(plain(text).lower()).replace("’", "'").split())


def unaccented(text: str) -> str:
    return _ACCENTED.sub(lambda letter: unicodedata.normalize("NFD", letter[0])[0], text)


@cache
def _read(file: Path) -> Part:
    return tomllib.loads(unaccented(file.read_text(encoding="utf-8")))
