"""Every language has the same keys and placeholders, each key is used, and each key used exists."""

import ast
import json
import re
from functools import cache
from pathlib import Path

import pytest

import cassino
from cassino.api.operations.general import words
from cassino.i18n.phrases import catalogue, choose_language, languages

PACKAGE = Path(cassino.__file__).parent
ENGLISH = catalogue("en")
SECTIONS = {key.partition(".")[0] for key in ENGLISH}
KEY = r"[a-z_]+(?:\.\w+)+"


@cache
def sources(*suffixes):
    paths = [path for path in PACKAGE.rglob("*") if path.suffix in suffixes]
    return [path.read_text(encoding="utf-8") for path in paths]


def own_entries(lang):
    parts = [
        json.loads(path.read_text(encoding="utf-8")) for path in PACKAGE.glob(f"i18n/locales/{lang}/*.json")
    ]
    entries = {key: entry for part in parts for key, entry in part.items()}
    assert len(entries) == sum(map(len, parts)), "a key stands in two files"
    return entries


def placeholders(entry):
    forms = entry.values() if isinstance(entry, dict) else [entry]
    return {name for form in forms for name in re.findall(r"\{(\w+)\}", form)} - {"count"}


@pytest.mark.parametrize("lang", set(languages()) - {"en"})
def test_a_language_matches_english(lang):
    entries = own_entries(lang)
    assert set(entries) ^ set(ENGLISH) == set()
    assert [key for key in entries if placeholders(entries[key]) != placeholders(ENGLISH[key])] == []


def key_patterns(text):
    """The keys with variable parts, such as f"level.{name}" or `lesson.${id}.title`."""
    templates = re.findall(r"""["'`]([a-z_]+\.[\w.]*\$?\{[^"`\n]*?\}[\w.]*)["'`]""", text)
    return {".+".join(map(re.escape, re.split(r"\$?\{.*?\}", template))) for template in templates}


def test_every_key_is_used():
    text = "\n".join(sources(".py", ".js", ".html", ".toml"))
    literals = set(re.findall(r"""["'`]([\w.]+)["'`]""", text))
    patterns = key_patterns(text) - {r"error\..+"}
    unused = [
        key
        for key in ENGLISH
        if not {key, key.removeprefix("error.")} & literals
        and not any(re.fullmatch(pattern, key) for pattern in patterns)
    ]
    assert unused == []


def keys_in_python():
    for source in sources(".py"):
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and call.args and isinstance(call.func, ast.Name):
                first = call.args[0]
                choices = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                for text in (each.value for each in choices if isinstance(each, ast.Constant)):
                    if call.func.id in ("say", "Phrase"):
                        yield text
                    elif call.func.id in error_classes() and re.fullmatch(r"[a-z_.]+", str(text)):
                        yield f"error.{text}"


@cache
def error_classes():
    """The names of CassinoError and of all that derives from it."""
    bases = dict(re.findall(r"^class (\w+)\((\w+)", "\n".join(sources(".py")), re.MULTILINE))
    names = {"CassinoError"}
    while more := {name for name, base in bases.items() if base in names} - names:
        names |= more
    return names


def test_every_key_that_python_uses_exists():
    used = set(keys_in_python())
    assert "error.must_capture" in used
    assert used - set(ENGLISH) == set()


def test_every_key_that_the_browser_uses_exists():
    quoted = set(re.findall(rf'"({KEY})"', "\n".join(sources(".js"))))
    used = {key for key in quoted if key.partition(".")[0] in SECTIONS and not key.endswith((".js", ".css"))}
    assert len(used) > 100
    sent = words("en")
    assert used - set(sent) == set()
    patterns = [
        each for each in key_patterns("\n".join(sources(".js"))) if each.partition("\\")[0] in SECTIONS
    ]
    assert [each for each in patterns if not any(re.fullmatch(each, key) for key in sent)] == []
    assert [key for key in set(ENGLISH) - set(sent) if re.fullmatch("|".join(patterns), key)] == []


@pytest.mark.parametrize(
    ("preferences", "lang"),
    [
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh"),
        ("fr, en;q=0.4, zh;q=0.7", "zh"),
        ("en-GB,zh", "en"),
        ("zh_CN.UTF-8", "zh"),
        ("C", "en"),
        (None, "en"),
    ],
)
def test_the_language_is_chosen_from_a_header_or_a_locale(preferences, lang):
    assert choose_language(preferences) == lang
