"""Every language has the same keys and placeholders, each key is used, and each key used exists."""

import ast
import json
import re
from functools import cache
from operator import contains
from pathlib import Path

import pytest

import cassino
from cassino.api.operations.general import words
from cassino.bots import LEVELS
from cassino.core.cards.pack import RANKS, SUITS
from cassino.core.rules.switches import SWITCHES, choices_of
from cassino.i18n.phrases import catalogue, choose_language, languages
from cassino.learn.scorekeeper.counts import NAMED_ACES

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


def variants(entry):
    return [text for case, text in entry.items() if case != "by"] if isinstance(entry, dict) else [entry]


def placeholders(entry):
    return {name for text in variants(entry) for name in re.findall(r"\{(\w+)[:}]", text)} - {"count"}


def messages(lang):
    return {key: entry for key, entry in own_entries(lang).items() if not key.startswith("language.")}


@pytest.mark.parametrize("lang", sorted(set(languages()) - {"en"}))
def test_a_language_matches_english(lang):
    entries = own_entries(lang)
    assert [key for key in set(entries) ^ set(ENGLISH) if not key.startswith("language.form.")] == []
    assert [key for key in messages(lang) if placeholders(entries[key]) != placeholders(ENGLISH[key])] == []


@pytest.mark.parametrize("lang", languages())
def test_an_entry_asks_only_for_forms_traits_and_values_that_there_are(lang):
    entries = own_entries(lang)
    traits = {each for trait in entries["language.traits"] for each in (trait, f"with_{trait}")}
    traits |= {"other", *entries["language.plurals"]}
    for key, entry in messages(lang).items():
        forms = re.findall(r"\{\w+:(\w+)\}", " ".join(variants(entry)))
        assert all(f"language.form.{form.lower()}" in entries for form in forms), key
        if isinstance(entry, dict):
            by = entry.get("by", "count").split()
            *cases, last = [case.split() for case in entry if case != "by"]
            assert last == ["other"], key
            assert all(len(case) <= len(by) and set(case) <= traits for case in cases), key
            assert set(by) <= given_values(ENGLISH[key]), key


def given_values(entry):
    names = set(re.findall(r"\{(\w+)", " ".join(variants(entry))))
    return names | set(entry.get("by", "count").split()) if isinstance(entry, dict) else names


@pytest.mark.parametrize("lang", languages())
def test_a_language_knows_its_own_word_for_you(lang):
    entries = own_entries(lang)
    for key in "table.you", "learn.you", "cli.terminal.you":
        assert re.search(entries["language.traits"]["you"], entries[key])


def key_patterns(text):
    """The keys with variable parts, such as f"level.{name}" or `lesson.${id}.title`. A part has no dot."""
    templates = re.findall(r"""["'`]([a-z_]+\.[\w.]*\$?\{[^`\n]*?\}[\w.]*)["'`]""", text)
    return {r"(\w+)".join(map(re.escape, re.split(r"\$?\{.*?\}", template))) for template in templates}


def terms_in(source):
    """What a file could put into a key: its strings of words, and the names of its fields."""
    strings = re.findall(r"""["']([\w ]+)["']""", source)
    return {*" ".join(strings).split(), *re.findall(r"(?:^ *|[{,] )(\w+)(?::| =)", source, re.MULTILINE)}


@cache
def usage():
    files = sources(".py", ".js", ".html", ".toml")
    text = "\n".join(files)
    literals = set(re.findall(r"""["'`]([\w.]+)["'`]""", text))
    return literals, key_patterns(text), [terms_in(source) for source in files]


def listed_keys():
    """The keys whose variable parts `terms_in` cannot find in any one file."""
    yield from ("coach.stake.game", "relay.verdict.dealt_here", "won.dominican.by", "won.in_order.by")
    yield from (f"cli.admin.count.{name}" for name in ("bytes", "clubs", "club_results"))
    yield from (f"cli.admin.status.club.{status}" for status in ("private", "public"))
    yield from (f"keeper.{family}.{ace}" for family in ("count", "noun") for ace in NAMED_ACES)
    yield from (f"setting.{name}.{case}" for name in SWITCHES for case in cases_of(name))
    yield from (f"{family}.{rank}" for family in ("rank", "coach.ranks") for rank in RANKS)
    yield from (f"suit.{suit}" for suit in SUITS)
    yield from (f"kin.{level}.{number}" for level in LEVELS for number in range(1, 6))


def cases_of(switch):
    return {"number" if re.search(r"\d", choice) else choice for choice in choices_of(switch)}


def unused(keys):
    """A key is used if it is spelt out, or a pattern makes it from the terms of one file."""
    literals, patterns, vocabularies = usage()
    left = {key for key in keys if not {key, key.removeprefix("error.")} & literals} - set(listed_keys())
    used = set()
    for pattern in patterns:
        parts = {key: found.groups() for key in keys if (found := re.fullmatch(pattern, key))}
        known = [
            max((set(terms) & vocabulary for vocabulary in vocabularies), key=len)
            for terms in zip(*parts.values(), strict=True)
        ]
        used |= {key for key, terms in parts.items() if all(map(contains, known, terms))}
    return sorted(left - used)


def test_every_key_is_used():
    assert unused([key for key in ENGLISH if not key.startswith("language.form.")]) == []


def test_no_pattern_excuses_a_dead_key():
    dead = {pattern.replace(r"(\w+)", "mislaid").replace("\\", "") for pattern in usage()[1]}
    assert len(dead) > 31
    assert dead <= set(unused([*ENGLISH, *dead]))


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
