"""Typed text as words: cards put together from their halves, and every sense that a word may have."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from cassino.core.cards import vocabulary
from cassino.core.cards.pack import RANKS
from cassino.core.cards.vocabulary import Kind
from cassino.core.errors import UnreadableMove
from cassino.i18n.text import plain, quoted

LONGEST_TEXT = 1000

_SPACE = re.compile(r"""[\s/|\\\-\u2010-\u2015_.。!?"'`“”「」*~·•]*""")
_HALVES = (Kind.RANK, Kind.SUIT)
_PICTURES = 0x1F0A0  # Unicode's playing cards: a row of sixteen for each suit, with a knight before the queen


class Word(NamedTuple):
    kind: Kind
    number: int = 0  # a rank, a value, a count or a seat
    detail: str = ""  # a suit, or whose build it is
    text: str = ""
    chunk: int = 0  # the same for words with no space between them

    @property
    def card(self) -> str:
        return RANKS[self.number - 1] + self.detail


def tidy(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise UnreadableMove("text_too_long", limit=LONGEST_TEXT)
    return " ".join(plain(text).lower().replace("’", "'").split())


def words_of(typed: str) -> list[Word]:
    """The words of a text, or `UnreadableMove` with the first that is unknown."""
    words = list(_scan(tidy(typed)))
    words = [word for _, chunk in groupby(words, lambda word: word.chunk) for word in _glued_cards([*chunk])]
    words = _pair_halves(words, across=(Kind.OF, Kind.THE, Kind.AND))
    for word in words:
        if word.kind is Kind.SUIT:
            raise not_a_card(word.text)
    return words


def kinds_in(typed: str) -> set[Kind]:
    """Of the words that are known, whatever stands between them."""
    lexicon, pattern = _lexicon()
    return {
        lexicon[re.sub("[ -]", "", word) or word].kind for word, _, _ in pattern.findall(tidy(typed)) if word
    }


def not_a_card(text: str) -> UnreadableMove:
    return UnreadableMove("unreadable_card", text=quoted(text.upper()))


@cache
def _lexicon() -> tuple[dict[str, Word], re.Pattern[str]]:
    meanings = [(Word(kind), words) for kind, words in vocabulary.WORDS.items()]
    meanings += [(Word(Kind.SUIT, detail=suit), words) for suit, words in vocabulary.SUITS.items()]
    meanings += [(Word(Kind.COUNT, count), words) for count, words in vocabulary.COUNTS.items()]
    meanings += [(Word(Kind.OWNER, detail=owner), words) for owner, words in vocabulary.OWNERS.items()]
    for card, words in vocabulary.NICKNAMES.items():
        meanings.append((Word(Kind.CARD, RANKS.index(card[0]) + 1, card[1]), words))
    for number, words in enumerate(vocabulary.NUMBERS, start=1):
        names = [word for word in words.split() if word.isascii() and len(word) > 1]
        plurals = [*(name + ("es" if name.endswith("x") else "s") for name in names), f"{number}'s"]
        meanings += [(Word(Kind.RANK, number), words), (Word(Kind.PLURAL, number), " ".join(plurals))]
    for row, suit in enumerate("SHDC"):
        for rank in range(1, len(RANKS) + 1):
            meanings.append((Word(Kind.CARD, rank, suit), chr(_PICTURES + 16 * row + rank + (rank > 11))))
    lexicon = {text.replace("_", " "): word for word, texts in meanings for text in texts.split()}

    def pattern(text: str) -> str:
        unspaced = lexicon[text].kind in _HALVES or text in vocabulary.UNSPACED
        whole_word = text.isascii() and text[0].isalnum() and not unspaced
        spelled = "[ -]?".join(map(re.escape, text.split()))
        return rf"(?<![a-z]){spelled}(?![a-z])" if whole_word else spelled

    known = "|".join(map(pattern, sorted(lexicon, key=len, reverse=True)))
    squeezed = {text.replace(" ", ""): word for text, word in lexicon.items()}
    return squeezed, re.compile(rf"(?P<known>{known})|@ ?(?P<seat>[0-9])|(?P<number>[0-9]{{1,2}}(?![0-9]))")


def _scan(text: str) -> Iterator[Word]:
    lexicon, pattern = _lexicon()
    # In "♥46♠" the digits are two ranks.
    text = re.sub(r"(?<=[a-z♠-♧桃心块片花])(10|[2-9])(?=(?:10|[2-9])[shdc♠-♧黑红方梅])", r"\1 ", text)
    at = chunk = 0
    while at < len(text):
        if not (found := pattern.match(text, at)):
            space = _SPACE.match(text, at)
            if not (space and space[0]):
                raise not_a_card(_word_around(text, at))
            at, chunk = space.end(), chunk + 1
            continue
        if found["known"]:
            word = lexicon.get(found[0]) or lexicon[re.sub("[ -]", "", found[0])]
        else:
            word = Word(Kind.SEAT, int(found["seat"])) if found["seat"] else Word(Kind.RANK, int(found[0]))
        yield word._replace(text=found[0], chunk=chunk)
        at = found.end()


def _word_around(text: str, at: int) -> str:
    run = r"\S" if not text[at].isalnum() else "[a-z0-9]" if text[at].isascii() else r"[^\W\x00-\x7f]"
    return next((found[0] for found in re.finditer(f"{run}+", text) if at in range(*found.span())), text[at])


def _glued_cards(chunk: list[Word]) -> list[Word]:
    """Halves that touch belong together. Letters that are left touching only spell an unknown word."""
    words = _pair_halves(chunk)
    for first, second in pairwise(words):
        spelled = first.text + second.text
        kinds = {first.kind, second.kind}
        if kinds <= {*_HALVES, Kind.CARD} and kinds != {Kind.CARD} and spelled.isascii():
            raise not_a_card("".join(word.text for word in chunk))
    return words


def _pair_halves(words: Sequence[Word], across: Sequence[Kind] = ()) -> list[Word]:
    paired: list[Word] = []
    at = 0
    while at < len(words):
        run = _alternating(words, at, across)
        if len(run) > 1 and not (len(run) % 2 and _first_stands_alone(words, run)):
            paired.append(_card(words[run[0]], words[run[1]]))
            at = run[1] + 1
        else:
            paired.append(words[at])
            at += 1
    return paired


def _alternating(words: Sequence[Word], start: int, across: Sequence[Kind]) -> list[int]:
    """Where ranks and suits take turns from `start` on."""
    run: list[int] = []
    for at in range(start, len(words)):
        kind = words[at].kind
        if kind in _HALVES and not (run and kind is words[run[-1]].kind):
            run.append(at)
        elif not run or kind not in across:
            break
    return run


def _first_stands_alone(words: Sequence[Word], run: list[int]) -> bool:
    """Of ranks with one suit too few: Chinese puts a suit first, and a value follows "builds"."""
    first, suit = run[:2]
    if words[first].kind is not Kind.RANK or words[suit - 1].kind is Kind.OF:
        return False
    return words[suit].text[0] >= "一" or (first > 0 and words[first - 1].kind is Kind.BUILD)


def _card(first: Word, second: Word) -> Word:
    rank, suit = (first, second) if first.kind is Kind.RANK else (second, first)
    text = first.text + " " * (first.chunk != second.chunk) + second.text
    if not 1 <= rank.number <= len(RANKS):
        raise not_a_card(text)
    return Word(Kind.CARD, rank.number, suit.detail, text, first.chunk)


def senses(words: Sequence[Word], at: int) -> list[Word]:
    """What a word may mean where it stands, the most literal sense first."""
    word = words[at]
    before = words[at - 1] if at else Word(Kind.FILLER)
    after = [*words[at + 1 : at + 3], Word(Kind.FILLER), Word(Kind.FILLER)]
    kinds = [word.kind]
    if word.text in ("build", "组合", "組合"):
        is_thing = before.kind in _BEFORE_A_THING or before.text in ("a", "到") or after[0].kind is Kind.OF
        kinds = [Kind.PILE] if is_thing else [Kind.BUILD, Kind.PILE]
    elif word.text == "a" and after[0].kind in _AFTER_AN_ARTICLE:
        in_words = after[0].text[:3].isalpha() and len(after[0].text) > 2
        kinds = [Kind.THE] if in_words else [Kind.RANK, Kind.THE]
    elif word.text == "as" and at and after[0].kind in (Kind.RANK, Kind.PLURAL):
        kinds.append(Kind.INTO)
    elif re.fullmatch(r"(\d+|[ajqk])s", word.text) and _may_be_plural(before):
        kinds.append(Kind.PLURAL)
    elif word.text == "拿":
        kinds.append(Kind.CAPTURE)
    elif word.text in ("到", "至"):
        kinds = [Kind.ON if any(each.kind in (Kind.UPON, Kind.TABLE) for each in words[at:]) else Kind.INTO]
    opens = all(each.kind not in (Kind.RANK, Kind.CARD) for each in words[:at])
    if Kind.BUILD in kinds and opens and after[0].kind is Kind.RANK and after[1].kind in (Kind.ON, Kind.AND):
        kinds.append(Kind.ADD)  # "build 3 on 5"
    return [word._replace(kind=kind, detail=word.detail * (kind is word.kind)) for kind in kinds]


_BEFORE_A_THING = {Kind.THE, Kind.OWNER, Kind.OF, Kind.ON, Kind.OBJECT, Kind.CAPTURE, Kind.RAISE, Kind.BUILD}
_AFTER_AN_ARTICLE = {Kind.RANK, Kind.CARD, Kind.BUILD, Kind.PILE, Kind.COUNT, Kind.SWEEP, Kind.FILLER}


def _may_be_plural(before: Word) -> bool:
    counted = before.kind is Kind.RANK and before.text in ("two", "three", "four")
    return counted or before.kind in (Kind.COUNT, Kind.THE, Kind.BUILD, Kind.INTO)
