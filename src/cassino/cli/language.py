"""The language of the command line."""

import locale
import os

from cassino.i18n.phrases import catalogue, choose_language, languages

_chosen: str | None = None


def language() -> str:
    """The one given with `--lang`, or else the locale's."""
    if _chosen:
        return _chosen
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return choose_language(os.environ[variable])
    # Windows sets none of those, and names its locales in English words.
    name = locale.getlocale()[0] or ""
    named = (lang for lang in languages() if name.startswith(catalogue(lang)["language.in_english"]))
    return choose_language(next(named, name))


def settle_language(arguments: list[str]) -> list[str]:
    """Takes `--lang` from wherever it stands. A bad one is put first, for the parser to refuse."""
    global _chosen
    rest = []
    remaining = iter(arguments)
    for argument in remaining:
        flag, equals, lang = argument.partition("=")
        if flag != "--lang":
            rest.append(argument)
            continue
        lang = lang if equals else next(remaining, "")
        base = lang.lower().replace("_", "-").partition("-")[0]
        if base not in languages():
            return ["--lang", lang]
        _chosen = base
    return rest
