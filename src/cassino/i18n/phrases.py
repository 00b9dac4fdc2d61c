"""Phrases, and the catalogues that put them into a language."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

DEFAULT_LANGUAGE = "en"
_FOLDER = Path(__file__).parent / "locales"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SPACED_CHINESE = re.compile(r"[\u3001-\u9fff\uff01-\uff5e] [\u3001-\u9fff\uff01-\uff5e]")


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in _FOLDER.iterdir() if folder.is_dir()))


@cache
def catalogue(lang: str) -> dict[str, Any]:
    """Every entry of a language, with English for any that it lacks."""
    entries = {} if lang == DEFAULT_LANGUAGE else dict(catalogue(DEFAULT_LANGUAGE))
    if lang in languages():
        for part in sorted((_FOLDER / lang).glob("*.json")):
            entries.update(json.loads(part.read_text(encoding="utf-8")))
    return entries


def choose_language(preferences: str | None) -> str:
    """The best language for an Accept-Language header or a locale name such as zh_CN.UTF-8."""
    chosen, best_weight = DEFAULT_LANGUAGE, 0.0
    for preference in re.split("[,:]", (preferences or "")[:500].lower()):
        lang = re.split("[^a-z]", preference.strip())[0]
        stated = re.search(r";\s*q=(\d(?:\.\d*)?)", preference)
        weight = float(stated[1]) if stated else 1.0
        if lang in languages() and weight > best_weight:
            chosen, best_weight = lang, weight
    return chosen


class Phrase:
    """A catalogue key with its values. A value may be a phrase, or a tuple that is read as a list."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def text(self, lang: str = DEFAULT_LANGUAGE) -> str:
        entry = catalogue(lang)[self.key]
        if isinstance(entry, dict):
            entry = entry.get("one" if self.values["count"] == 1 else "other", entry["other"])
        text, *rest = _pieces(entry)
        for name, words in zip(rest[::2], rest[1::2], strict=True):
            text = _joined(_joined(text, text_of(self.values[name], lang)), words)
        return text

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        values = "".join(f", {name}={value!r}" for name, value in self.values.items())
        return f"Phrase({self.key!r}{values})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)


def text_of(value: object, lang: str) -> str:
    """A value of a phrase, in a language."""
    if isinstance(value, Phrase):
        return value.text(lang)
    if not isinstance(value, tuple | list):
        return str(value)
    items = [text_of(item, lang) for item in value]
    if len(items) < 2:
        return "".join(items)
    first = catalogue(lang)["list.separator"].join(items[:-1])
    return Phrase("list.and", first=first, last=items[-1]).text(lang)


@cache
def _pieces(entry: str) -> list[str]:
    return _PLACEHOLDER.split(entry)


def _joined(left: str, right: str) -> str:
    """A space sets a card or a number off from Chinese words, but goes where it would part two of those."""
    if left[-2:].isascii():
        return left + right
    if _SPACED_CHINESE.fullmatch(left[-2:] + right[:1]):
        return left[:-1] + right
    return left + right[bool(_SPACED_CHINESE.fullmatch(left[-1:] + right[:2])) :]
