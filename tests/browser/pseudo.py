"""A language made from English by rule: a third longer, and in Greek letters, so that any Latin word on a
screen was not translated. Its code is Greek's, so the browser's dates and countries are Greek too."""

import json
import re
import shutil
import string

from cassino.i18n.typed import LOCALES

CODE = "el"
_SMALL = "αβςδεφγηιζκλμνοπθρστυωψχξζ"
_GREEK = str.maketrans(string.ascii_letters, _SMALL + _SMALL.upper())


def pseudo(text):
    def stretched(found):
        word = found[0]
        return word if word[0] == "{" or len(word) == 1 else (word + word[: len(word) // 3]).translate(_GREEK)

    return re.sub(r"\{.*?\}|[A-Za-z]+", stretched, text)


def _entry(key, entry):
    if key == "language.tag":
        return CODE
    if key == "language.traits":
        return {trait: pseudo(pattern) for trait, pattern in entry.items()}
    if key.startswith("language.form."):
        return {pattern: pseudo(words) for pattern, words in entry.items()}
    if key.startswith("language."):
        return entry
    if isinstance(entry, str):
        return pseudo(entry)
    return {case: text if case == "by" else pseudo(text) for case, text in entry.items()}


def install(folder):
    """Gives the language to every Python that starts with `folder` on its path, a server's workers too."""
    locales = shutil.copytree(LOCALES, folder / "locales")
    (locales / CODE).mkdir()
    for path in (LOCALES / "en").glob("*.json"):
        entries = {key: _entry(key, entry) for key, entry in json.loads(path.read_text("utf-8")).items()}
        (locales / CODE / path.name).write_text(json.dumps(entries), "utf-8")
    (folder / "sitecustomize.py").write_text(
        f"import pathlib, cassino.i18n.phrases as phrases\nphrases._FOLDER = pathlib.Path({str(locales)!r})\n"
    )
