"""What the words of a language mean in a move. The words themselves are data: see `i18n/typed.py`."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cassino.core.cards.pack import BIT, HIGHEST_VALUE, RANKS, SUITS, pretty
from cassino.i18n.text import plain
from cassino.i18n.typed import LETTER, Part, folded, parts_of, words_in

EVERY = 0  # as a count
_PICTURES = 0x1F0A0  # Unicode's playing cards: a row of sixteen for each suit, with a knight before the queen


class Kind(Enum):
    RANK = auto()  # or any other number
    PLURAL = auto()  # "fives"
    SUIT = auto()
    CARD = auto()
    COUNT = auto()  # "both", "all"
    MEASURE = auto()  # makes a count of the number before it, as in 两张
    PILE = auto()  # a build, as a thing on the table
    OWNER = auto()  # of the build that follows
    OWNER_AFTER = auto()  # of the one before
    SEAT = auto()  # "@1"
    OPEN = auto()
    CLOSE = auto()
    COLON = auto()

    TRAIL = auto()
    CAPTURE = auto()
    TAKEN = auto()  # a capture in the passive
    PAIR = auto()  # a capture that names its cards in either order
    SWEEP = auto()
    BUILD = auto()
    RAISE = auto()  # a build that uses one on the table
    ADD = auto()  # a build, or a plus sign in a capture
    PLAY = auto()  # any move
    LAY = auto()  # a trail, unless more is said

    USE = auto()
    WITH = auto()
    BY = auto()
    FROM = auto()
    OBJECT = auto()  # 把
    ON = auto()
    TO = auto()
    INTO = auto()  # always before a value
    IN_HAND = auto()  # these two follow their cards
    ON_TABLE = auto()
    HAND = auto()  # and these two come first
    TABLE = auto()
    AND = auto()
    THE = auto()
    OF = auto()
    UPON = auto()  # 上, which closes "onto"
    FILLER = auto()
    EDGE = auto()  # no word: an end of the text


HALVES = (Kind.RANK, Kind.SUIT)


class Sense(NamedTuple):
    """What a word `means` among certain neighbours. Those are names of kinds, or words; none allows any."""

    means: tuple[Kind, ...]
    after: frozenset[str]
    past: frozenset[str]
    before: frozenset[str]
    later: frozenset[str]
    spelled: bool


class Word(NamedTuple):
    kind: Kind
    number: int = 0  # a rank, a value, a count or a seat
    detail: str = ""  # a suit, or whose build it is
    text: str = ""
    chunk: int = 0  # the same for words with no space between them
    leads: bool = False  # a suit that is said before its rank
    senses: tuple[Sense, ...] = ()

    @property
    def card(self) -> str:
        return RANKS[self.number - 1] + self.detail


class Vocabulary:
    """One language, together with the notation."""

    def __init__(self, parts: list[Part]) -> None:
        known = dict(_pictures())
        self.senses: dict[str, tuple[Sense, ...]] = {}
        for part in reversed(parts):
            own = {text: word for word, listed in _meanings(part) for text in words_in(listed)}
            known |= own
            self.senses = {text: each for text, each in self.senses.items() if text not in own} | _senses(
                part
            )
        unspaced = {text for part in parts for text in words_in(part.get("unspaced", ""))}
        longest_first = sorted(known, key=len, reverse=True)
        words = "|".join(
            _pattern(text, known[text].kind in HALVES or text in unspaced) for text in longest_first
        )
        self.pattern = re.compile(rf"(?P<known>{words})|@ ?(?P<seat>[0-9])|(?P<number>[0-9]{{1,2}}(?![0-9]))")
        self._known = {text.replace(" ", ""): word for text, word in known.items()}
        self.suits = {
            suit: [text for text in longest_first if known[text][:3] == (Kind.SUIT, 0, suit)]
            for suit in SUITS
        }
        signs = [text for texts in self.suits.values() for text in texts if not re.match(LETTER, text)]
        starts, ends = ("".join(text[at] for text in signs) for at in (0, -1))
        # In "♥46♠" the digits are two ranks.
        self.two_ranks = re.compile(rf"(?<=[a-z{ends}])(10|[2-9])(?=(?:10|[2-9])[shdc{starts}])")
        alike = "|".join(card for card in BIT if card.lower() in known)
        of = "|".join(re.escape(text) for text in known if known[text].kind is Kind.OF)
        self._alike = alike and re.compile(rf"\b(?:{alike})\b(?! (?i:{of})\b)")

    def meaning(self, matched: str) -> Word:
        """Of a word that `pattern` knows."""
        return self._known.get(matched) or self._known[re.sub("[ -]", "", matched)]

    def tidy(self, typed: str) -> str:
        """Folded. A card that spells a word, as AS does in Spanish, stays one if its capitals stand out."""
        if self._alike and not typed.isupper():
            typed = self._alike.sub(lambda card: pretty(card[0]), plain(typed))
        return folded(typed)


@cache
def vocabulary(file: Path) -> Vocabulary:
    return Vocabulary(parts_of(file))


def _meanings(part: Part) -> Iterator[tuple[Word, str]]:
    for kind, listed in part.get("words", {}).items():
        yield Word(Kind[kind]), listed
    for suit, listed in part.get("suits", {}).items():
        yield Word(Kind.SUIT, detail=suit, leads=part.get("suit_first", False)), listed
    for card, listed in part.get("nicknames", {}).items():
        yield Word(Kind.CARD, RANKS.index(card[0]) + 1, card[1]), listed
    for table, kind in (("owners", Kind.OWNER), ("owners_after", Kind.OWNER_AFTER)):
        yield from ((Word(kind, detail=owner), listed) for owner, listed in part.get(table, {}).items())
    for table, kind in (("counts", Kind.COUNT), ("ranks", Kind.RANK), ("plurals", Kind.PLURAL)):
        yield from ((Word(kind, int(number)), listed) for number, listed in part.get(table, {}).items())
    for number, listed in enumerate(part.get("numbers", [])[1 : HIGHEST_VALUE + 1], start=1):
        yield Word(Kind.RANK, number), listed


def _pictures() -> Iterator[tuple[str, Word]]:
    for row, suit in enumerate(SUITS):
        for rank in range(1, len(RANKS) + 1):
            yield chr(_PICTURES + 16 * row + rank + (rank > 11)), Word(Kind.CARD, rank, suit)


def _senses(part: Part) -> dict[str, tuple[Sense, ...]]:
    senses: dict[str, tuple[Sense, ...]] = {}
    for entry in part.get("senses", []):
        after, past, before, later = (
            frozenset(entry.get(key, "").split()) for key in ("after", "past", "before", "later")
        )
        means = tuple(Kind[name] for name in entry["means"].split())
        sense = Sense(means, after, past, before, later, entry.get("spelled", False))
        for text in words_in(entry["words"]):
            senses[text] = (*senses.get(text, ()), sense)
    return senses


def _pattern(text: str, unspaced: bool) -> str:
    spelled = "[ -]?".join(map(re.escape, text.split()))
    is_whole_word = not unspaced and re.match(rf"{LETTER}|\d", text)
    # The word comes first, so that the search can pass over it by its first letter.
    return rf"{spelled[0]}(?<!{LETTER}.){spelled[1:]}(?!{LETTER})" if is_whole_word else spelled
