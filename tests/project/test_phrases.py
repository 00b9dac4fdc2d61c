"""The message format, on a made-up language."""

import pytest

from cassino.i18n import phrases
from cassino.i18n.markup import with_every_language
from cassino.i18n.phrases import Phrase, listed
from cassino.i18n.plurals import plural_category

POLISH = {
    "one": "i = 1 and v = 0",
    "few": "v = 0 and i % 10 = 2..4 and i % 100 != 12..14",
    "many": "v = 0 and i != 1 and i % 10 = 0..1 or v = 0 and i % 10 = 5..9 or v = 0 and i % 100 = 12..14",
}
MADE_UP = {
    "language.plurals": POLISH,
    "language.traits": {"you": "^You$", "feminine": "^Q"},
    "language.unspaced": "",
    "language.form.the": {"^(?=Q)": "la ", "^": "el "},
    "list.separator": ", ",
    "list.and": "{first} & {last}",
    "won": {"by": "name", "you": "2sg", "with_you": "2pl", "one": "3sg", "other": "3pl"},
    "seen": {"by": "card count", "feminine one": "f1", "feminine": "f", "other few": "few", "other": "m"},
    "took": "{cards:The}, {cards:the}",
}


@pytest.fixture
def made_up(monkeypatch):
    monkeypatch.setattr(phrases, "catalogue", lambda lang: MADE_UP)


@pytest.mark.parametrize(
    ("category", "numbers"),
    [("one", [1, 1.0, -1]), ("few", [2, 4, 22, 104]), ("many", [0, 5, 12, 21, 112]), ("other", [0.5, 2.5])],
)
def test_plural_categories_follow_the_rules(category, numbers):
    assert {plural_category(POLISH, number) for number in numbers} == {category}


def test_a_rule_that_is_not_cldrs_is_refused():
    with pytest.raises(ValueError, match="count == 1"):
        plural_category({"one": "count == 1"}, 1)


@pytest.mark.usefixtures("made_up")
def test_a_sentence_agrees_in_person_number_and_gender():
    names = ["You", ("You",), listed(["You", "Ann"], "xx"), "Ann & Bo", listed(["Ann", "Bo"], "xx")]
    assert [Phrase("won", name=name).text("xx") for name in names] == ["2sg", "2sg", "2pl", "3sg", "3pl"]
    cases = [("Q♥", 1), ("Q♥", 2), ("7♥", 2), ("7♥", 1)]
    assert [Phrase("seen", card=card, count=n).text("xx") for card, n in cases] == ["f1", "f", "few", "m"]


@pytest.mark.usefixtures("made_up")
def test_each_item_of_a_list_takes_the_form():
    assert Phrase("took", cards=("Q♥", "7♠")).text("xx") == "La Q♥ & el 7♠, la Q♥ & el 7♠"


def test_a_page_that_has_no_words_yet_speaks_every_language():
    markup = with_every_language('<p><!-- "app.needs_script" in every language --></p>')
    assert markup.count("<span") == len(phrases.languages())
    assert '<span lang="zh-Hans">卡西诺需要' in markup
