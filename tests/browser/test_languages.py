"""A language is data: the page reads it as Python does, and every screen has room for it."""

import os
import re

import pytest
from playwright.sync_api import expect

from cassino.i18n.phrases import Phrase, catalogue, languages
from cassino.i18n.plurals import plural_category
from tests.browser import pseudo
from tests.browser.playing import COUNT, YOUR_TURN, action, button, hand_card, in_module, keep, sit_down
from tests.browser.positions import busy, position
from tests.clubs.members import beat, found
from tests.live import LiveServer
from tests.project.test_phrases import POLISH

SMALLEST = (320, 568)
NUMBERS = [*range(130), 0.5, 1.5, 2.25, 1000, 1_000_000, -1]
SAMPLES = [1, 2, "Tú", "You", "你", "Inés", "Q♥", "10♦", ["7♠"], ["Tú", "Hilda"], ["A♣", "J♦", "小明"]]
PAGES = """/ /new /which /place/learn /place/real /place/you /learn /learn/values /rules /legal /score
    /house-rules /puzzles /practise /games /daily /statistics /data /privacy /clubs /nowhere""".split()  # noqa: SIM905

# Names of switches and commands are set as code, and a language's own name has its `lang`.
_FAULTS = """(latin) => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), faults = [];
  const untranslated = (text) => latin && /[A-Za-z]{3}/.test(text) && faults.push(`untranslated: ${text}`);
  const scrolls = (it) => it && it !== root && (it.matches(".table-scroll, [tabindex='0']") &&
    /auto|scroll/.test(getComputedStyle(it).overflowX) || scrolls(it.parentElement));
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    if (!data.trim() || !parent.checkVisibility()) continue;
    if (!parent.closest("code, body [lang]")) untranslated(data);
    if (parent.closest("svg, .visually-hidden") || scrolls(parent)) continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const text = range.getBoundingClientRect();
    let holder = parent;
    while (getComputedStyle(holder).display === "inline") holder = holder.parentElement;
    if (getComputedStyle(holder).textOverflow === "ellipsis" || holder.clientWidth <= 1) continue;
    const box = (parent.closest("button, label, a.button, th, td") ?? root).getBoundingClientRect();
    if (text.left < Math.max(box.left, 0) - 1 || text.right > Math.min(box.right, innerWidth) + 1)
      faults.push(`overflows: ${data} in ${holder.parentElement.className} > ${holder.className}`);
  }
  for (const name of ["aria-label", "placeholder", "title", "alt"])
    for (const it of root.querySelectorAll(`[${name}]`)) untranslated(it.getAttribute(name));
  untranslated(document.title);
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}"""


def test_python_and_the_page_word_every_entry_alike(page):
    script = """({ useWords, t }, [lang, entries, calls]) => {
      useWords(lang, entries);
      return calls.map(([key, names, values]) =>
        t(key, Object.fromEntries(names.map((name, at) => [name, values[at % 2]]))));
    }"""
    for lang in languages():
        entries = catalogue(lang)
        calls = [
            (key, names, (first, second))
            for key, entry in entries.items()
            if not key.startswith("language.") and (names := _values_of(entry))
            for first, second in zip(SAMPLES, [*SAMPLES[1:], 1], strict=True)
        ]
        expected = [
            Phrase(key, **{name: values[at % 2] for at, name in enumerate(names)}).text(lang)
            for key, names, values in calls
        ]
        worded = in_module(page, "kit/words.js", script, [lang, entries, calls])
        assert [pair for pair in zip(worded, expected, strict=True) if pair[0] != pair[1]] == []


def _values_of(entry):
    by = entry.get("by", "count").split() if isinstance(entry, dict) else []
    return list(dict.fromkeys([*by, *re.findall(r"\{(\w+)", str(entry))]))


def test_the_plural_rules_are_the_browsers(page):
    script = "([lang, numbers]) => numbers.map((number) => new Intl.PluralRules(lang).select(number))"
    for lang, rules in [
        *((lang, catalogue(lang)["language.plurals"]) for lang in languages()),
        ("pl", POLISH),
    ]:
        assert [plural_category(rules, number) for number in NUMBERS] == page.evaluate(
            script, [lang, NUMBERS]
        )


def test_the_top_bar_offers_each_language_in_its_own_words(open_page):
    page = open_page(locale="zh-CN")
    page.goto("/")
    page.locator(".top-bar .language button").click()
    expect(page.locator("dialog [lang]")).to_have_text(["English", "Español", "简体中文"])
    button(page, "Español").click()
    expect(button(page, "Jugar")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "es")


def tour(page, server):
    """Shows each screen in turn, and yields its name. It reads no word, so it serves any language."""

    def visit(path):
        page.evaluate("document.querySelector('main')?.replaceChildren()")
        page.goto(f"/#{path}")
        page.wait_for_selector("main:not([aria-busy]) > *")

    def sheets(name, buttons):
        for number, opener in enumerate(page.locator(buttons).all()):
            opener.click()
            page.wait_for_selector("dialog[open]")
            yield f"{name} {number}"
            page.keyboard.press("Escape")

    for path in PAGES:
        visit(path)
        yield path
    yield from sheets("top bar", ".top-bar .icon-only")
    sit_down(page, server.seat_at(busy(4), ["human", "novice", "novice", "novice"]), YOUR_TURN)
    page.click(hand_card("8C"))
    yield "table"
    last = server.seat_at(position("9S", "9H", opponent=["4D"], stock=()), ["human", "novice"])
    sit_down(page, last, YOUR_TURN)
    page.click(hand_card("9S"))
    page.click(action("9S takes 9H"))
    page.wait_for_selector(COUNT)
    yield "count"
    page.keyboard.press("Escape")
    for path in f"/replay/{last.id}", f"/review/{last.id}/0", "/games":
        visit(path)
        yield path.split("/")[1]
    organiser, other = found(server, "Άννα", "Νίκος", title="Λέσχη")
    beat(organiser, other)
    keep(page, "memberships", {organiser.id: {"token": organiser.token, "title": "Λέσχη"}})
    visit(f"/club/{organiser.id}")
    for number in range(4):
        page.get_by_role("radio").nth(number).check()
        yield f"club {number}"


@pytest.fixture
def pseudo_server(tmp_path, monkeypatch, transport):
    pseudo.install(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with LiveServer(tmp_path) as running:
        yield running


def test_a_longer_language_is_shown_whole_and_fits_the_smallest_phone(open_device, pseudo_server):
    page = open_device(pseudo_server.url, SMALLEST, locale=pseudo.CODE, service_workers="block")
    faults = {name: page.evaluate(_FAULTS, True) for name in tour(page, pseudo_server)}
    assert {name: each for name, each in faults.items() if each} == {}
    page.locator("h1").evaluate("it => { it.textContent = 'Forgotten'; it.style.translate = '100vw'; }")
    assert {"untranslated", "overflows"} <= {fault.split(":")[0] for fault in page.evaluate(_FAULTS, True)}
