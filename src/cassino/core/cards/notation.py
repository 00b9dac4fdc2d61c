"""Cards, moves and tables that are written out in full, and so need no position to be read."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cassino.core.cards.pack import BIT, RANKS, build_bit, mask_of
from cassino.core.cards.sentence import Mention, Said, interpretations, things
from cassino.core.cards.vocabulary import EVERY, Kind, Word
from cassino.core.cards.words import not_a_card, senses, words_of
from cassino.core.errors import AmbiguousMove, UnreadableMove
from cassino.i18n.text import quoted
from cassino.i18n.typed import folded

MoveFields = tuple[str, int, int, int]  # the verb, hand cards, table items and announced value

_CANONICAL = re.compile(
    r"(\w\w(?:\+\w\w)*) (?:(TRAILS)|TAKES|BUILDS ([1-9]\d?) WITH)((?: \w\w)*)((?: \[\d\d?\])*)", re.ASCII
)
_LONGEST_CANONICAL = 250
_BRACKETS = (Kind.OPEN, Kind.CLOSE)
_BETWEEN_CARDS = (Kind.AND, Kind.COLON, Kind.ADD)


class WrittenBuild(NamedTuple):
    """A card here, as in `listed_cards`, is a rank and perhaps a suit."""

    value: int | None
    cards: list[str]
    groups: list[list[str]]  # those in inner brackets
    owner: int


def parse_cards(text: str) -> tuple[str, ...]:
    """The cards named, in the order typed."""
    if all(card in BIT for card in text.upper().split(" ", len(BIT))):
        return tuple(text.upper().split())
    return _with_suits(listed_cards(text))


def parse_card(text: str) -> str:
    if text in BIT:
        return text
    cards = parse_cards(text)
    if len(cards) != 1:
        raise UnreadableMove("unreadable_card", text=quoted(text))
    return cards[0]


def parse_table(text: str) -> tuple[tuple[str, ...], list[dict[str, Any]]]:
    """Loose cards, and builds written as `[8: 3S 5H @1]`, in the form of a position's JSON."""
    loose, builds = listed_table(text)
    return _with_suits(loose), [
        {"value": build.value, "cards": [*_with_suits(build.cards)], "owner": build.owner} for build in builds
    ]


def listed_cards(text: str) -> list[str]:
    """The cards named, in the order typed. One whose suit is not said is its rank alone."""
    return _cards([word for word in _literal_words(text) if word.kind not in _BRACKETS])


def listed_table(text: str) -> tuple[list[str], list[WrittenBuild]]:
    """Loose cards, and builds in brackets."""
    loose: list[Word] = []
    builds: list[list[Word]] = []
    depth, last = 0, Kind.AND
    for word in _literal_words(text):
        if word.kind is Kind.OPEN and not depth:
            builds.append([])
            loose.append(Word(Kind.AND))
        depth += word.kind is Kind.OPEN
        inside = depth or (word.kind is Kind.SEAT and last is Kind.CLOSE)
        (builds[-1] if inside else loose).append(word)
        depth, last = depth - (word.kind is Kind.CLOSE), word.kind
        if not 0 <= depth <= 2:
            break
    if depth:
        raise UnreadableMove("unreadable_build", text=quoted(folded(text).upper()))
    return _cards(loose), list(map(_build, builds))


def parse_move(typed: str) -> MoveFields:
    return canonical_move(typed) or in_full(interpretations(typed)[0], typed)


def canonical_move(typed: str) -> MoveFields | None:
    """The move, if it is written just as `str(move)` writes one, in any order or case."""
    found = _CANONICAL.fullmatch(typed.upper()) if len(typed) <= _LONGEST_CANONICAL else None
    if not found:
        return None
    card, trails, value, loose, builds = found.groups("")
    cards = [*card.split("+"), *loose.split()]
    if len(BIT.keys() & cards) < len(cards):
        return None
    played = mask_of(card.split("+"))
    taken = mask_of(cards) ^ played | sum({build_bit(int(build[1:-1])) for build in builds.split()})
    return "trail" if trails else "build" if value else "capture", played, taken, int(value or 0)


def in_full(said: Said, typed: str) -> MoveFields:
    """The move, if the words leave nothing out. Otherwise `AmbiguousMove` says what they do."""
    if not said.verb:
        raise UnreadableMove("unreadable_move", text=quoted(typed))
    if said.verb == "build" and said.value is None:
        raise AmbiguousMove("ambiguous_move.value", text=quoted(typed))
    played = taken = 0
    for mention in said.mentions:
        if mention.is_build and mention.number is not None:
            taken |= build_bit(mention.number)
        elif mention.is_build:
            raise AmbiguousMove("ambiguous_move.build", text=quoted(typed))
        elif mention.place in ("hand", "lead"):
            played |= mask_of(_with_suits(_each_card(mention)))
        else:
            taken |= mask_of(_with_suits(_each_card(mention)))
    if not played:
        raise AmbiguousMove("ambiguous_move.hand_card", text=quoted(typed))
    if (said.extends and not taken >> len(BIT)) or (said.sweeps and not taken):
        raise AmbiguousMove("ambiguous_move.table", text=quoted(typed))
    return said.verb, played, taken, said.value or 0


def _literal_words(text: str) -> list[Word]:
    words = words_of(text)
    return [senses(words, at)[0] for at in range(len(words))]


def _cards(words: Sequence[Word]) -> list[str]:
    cards: list[str] = []
    for part in things(words):
        if isinstance(part, Word) and part.kind not in _BETWEEN_CARDS:
            raise not_a_card(part.text)
        if isinstance(part, Mention):
            if part.is_build or part.many == EVERY:
                raise not_a_card(
                    next(word.text for word in words if word.kind in (Kind.PILE, Kind.PLURAL, Kind.COUNT))
                )
            cards += _each_card(part)
    return cards


def _each_card(mention: Mention) -> list[str]:
    if not 1 <= (mention.number or 0) <= len(RANKS):
        raise not_a_card(str(mention.number))
    return [mention.card] * max(mention.many, 1)


def _with_suits(cards: Sequence[str]) -> tuple[str, ...]:
    for card in cards:
        if card not in BIT:
            raise AmbiguousMove("ambiguous_move.suit", text=card.replace("T", "10"))
    return tuple(cards)


def _build(written: list[Word]) -> WrittenBuild:
    owner = next((word.number for word in written if word.kind is Kind.SEAT), 0)
    words = [word for word in written if word.kind is not Kind.SEAT][1:-1]
    kinds = [word.kind for word in words]
    value = None
    if kinds[:2] in ([Kind.RANK, Kind.COLON], [Kind.RANK, Kind.INTO]):
        value, words = words[0].number, words[2:]
    elif kinds[-2:] == [Kind.INTO, Kind.RANK]:
        value, words = words[-1].number, words[:-2]
    cards = _cards([Word(Kind.AND) if word.kind in _BRACKETS else word for word in words])
    if value is None and len(cards) < 2:
        shown = " ".join(word.text for word in written[1:-1]).upper()
        raise UnreadableMove("unreadable_build", text=quoted(f"[{shown}]"))
    return WrittenBuild(value, cards, list(_inner_groups(words)), owner)


def _inner_groups(words: Sequence[Word]) -> Iterator[list[str]]:
    opened = 0
    for at, word in enumerate(words):
        if word.kind is Kind.OPEN:
            opened = at
        elif word.kind is Kind.CLOSE:
            yield _cards(words[opened + 1 : at])
