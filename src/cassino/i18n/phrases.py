"""Phrases, and the catalogues that put them into a language. `web/kit/words.js` reads the same format."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from operator import contains
from pathlib import Path
from typing import Any

from cassino.i18n.plurals import plural_category

DEFAULT_LANGUAGE = "en"
_FOLDER = Path(__file__).parent / "locales"
_PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")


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
        entries = catalogue(lang)
        entry, unspaced = entries[self.key], entries["language.unspaced"]
        text, *rest = _pieces(entry if isinstance(entry, str) else _variant(entry, self.values, lang))
        for name, form, words in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            text = _joined(_joined(text, text_of(self.values[name], lang, form), unspaced), words, unspaced)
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


class Listed(str):
    """A list in words, such as a side's names, with which a sentence can still agree."""

    items: tuple[str, ...]


def listed(items: Iterable[object], lang: str) -> Listed:
    texts = tuple(text_of(item, lang) for item in items)
    words = Listed(_list(texts, lang))
    words.items = texts
    return words


def text_of(value: object, lang: str, form: str | None = None) -> str:
    """A value of a phrase, in a language. A `form` with a capital begins a sentence."""
    if form and form[0].isupper():
        text = text_of(value, lang, form.lower())
        return text[:1].upper() + text[1:]
    if isinstance(value, tuple | list):
        return _list([text_of(item, lang, form) for item in value], lang)
    text = value.text(lang) if isinstance(value, Phrase) else str(value)
    if form:
        for pattern, words in catalogue(lang)[f"language.form.{form}"].items():
            if found := re.search(pattern, text):
                return f"{text[: found.start()]}{words}{text[found.end() :]}"
    return text


def _list(items: Sequence[str], lang: str) -> str:
    if len(items) < 2:
        return "".join(items)
    first = catalogue(lang)["list.separator"].join(items[:-1])
    return Phrase("list.and", first=first, last=items[-1]).text(lang)


def _variant(entry: Mapping[str, str], values: Mapping[str, object], lang: str) -> str:
    """The first of an entry's variants that fits the values that it goes by."""
    traits = [{"other", *_traits(values[name], lang)} for name in entry.get("by", "count").split()]
    return next(text for case, text in entry.items() if all(map(contains, traits, case.split())))


def _traits(value: object, lang: str) -> list[str]:
    """What a sentence can agree with: a plural category, and the traits that the language finds."""
    entries = catalogue(lang)
    if isinstance(value, int | float):
        return [plural_category(entries["language.plurals"], value)]
    items = (
        value.items if isinstance(value, Listed) else value if isinstance(value, tuple | list) else [value]
    )
    texts = [text_of(item, lang) for item in items]
    return [
        *_traits(len(texts), lang),
        *(
            trait if len(texts) == 1 else f"with_{trait}"
            for trait, pattern in entries["language.traits"].items()
            if any(re.search(pattern, text) for text in texts)
        ),
    ]


@cache
def _pieces(entry: str) -> list[str]:
    return _PLACEHOLDER.split(entry)


def _joined(left: str, right: str, unspaced: str) -> str:
    """A space sets a value off from the words, but goes where it would part two `unspaced` letters."""
    if unspaced:
        spaced = f"{unspaced} {unspaced}"
        if re.fullmatch(spaced, left[-2:] + right[:1]):
            return left[:-1] + right
        if re.fullmatch(spaced, left[-1:] + right[:2]):
            return left + right[1:]
    return left + right
