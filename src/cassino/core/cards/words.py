"""Typed text as words: cards put together from their halves, and every sense that a word may have."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from cassino.core.cards.pack import RANKS
from cassino.core.cards.vocabulary import HALVES, Kind, Sense, Vocabulary, Word, vocabulary
from cassino.core.errors import UnreadableMove
from cassino.i18n.text import quoted
from cassino.i18n.typed import typed_files

LONGEST_TEXT = 1000

_SPACE = re.compile(r"""[\s/|\\\-\u2010-\u2015_.。!?"'`“”「」*~·•]""")
_EDGE = Word(Kind.EDGE)


def words_of(typed: str) -> list[Word]:
    """The words of a text in the first language that knows them all.

    Otherwise raises `UnreadableMove`, with the first word that is unknown to the one that read furthest.
    """
    failures = []
    for language in _languages_for(typed):
        scanned: list[Word] = []
        try:
            scanned += _scan(language.tidy(typed), language)
            return [word._replace(senses=language.senses.get(word.text, ())) for word in _with_cards(scanned)]
        except UnreadableMove as error:
            failures.append((sum(len(word.text) for word in scanned), error))
    raise max(failures, key=lambda failure: failure[0])[1]


def kinds_in(typed: str) -> set[Kind]:
    """Of the words that are known, whatever stands between them."""
    return {
        language.meaning(word).kind
        for language in _languages_for(typed)
        for word, _, _ in language.pattern.findall(language.tidy(typed))
        if word
    }


def not_a_card(text: str) -> UnreadableMove:
    return UnreadableMove("unreadable_card", text=quoted(text.upper()))


def _languages_for(typed: str) -> Iterator[Vocabulary]:
    if len(typed) > LONGEST_TEXT:
        raise UnreadableMove("text_too_long", limit=LONGEST_TEXT)
    return map(vocabulary, typed_files())


def _scan(text: str, language: Vocabulary) -> Iterator[Word]:
    text = language.two_ranks.sub(r"\1 ", text)
    at = chunk = 0
    while at < len(text):
        if text[at] == " " or not (found := language.pattern.match(text, at)):
            if not _SPACE.match(text, at):
                raise not_a_card(_word_around(text, at))
            at, chunk = at + 1, chunk + 1
            continue
        if found["known"]:
            word = language.meaning(found[0])
        else:
            word = Word(Kind.SEAT, int(found["seat"])) if found["seat"] else Word(Kind.RANK, int(found[0]))
        yield word._replace(text=found[0], chunk=chunk)
        at = found.end()


def _with_cards(words: list[Word]) -> list[Word]:
    words = [word for _, chunk in groupby(words, lambda word: word.chunk) for word in _glued_cards([*chunk])]
    words = _pair_halves(words, across=(Kind.OF, Kind.THE, Kind.AND))
    for word in words:
        if word.kind is Kind.SUIT:
            raise not_a_card(word.text)
    return words


def _word_around(text: str, at: int) -> str:
    run = r"\S" if not text[at].isalnum() else "[a-z0-9]" if text[at].isascii() else r"[^\W\x00-\x7f]"
    return next((found[0] for found in re.finditer(f"{run}+", text) if at in range(*found.span())), text[at])


def _glued_cards(chunk: list[Word]) -> list[Word]:
    """Halves that touch belong together. Letters that are left touching only spell an unknown word."""
    words = _pair_halves(chunk)
    for first, second in pairwise(words):
        spelled = first.text + second.text
        kinds = {first.kind, second.kind}
        if kinds <= {*HALVES, Kind.CARD} and kinds != {Kind.CARD} and spelled.isascii():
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
        if kind in HALVES and not (run and kind is words[run[-1]].kind):
            run.append(at)
        elif not run or kind not in across:
            break
    return run


def _first_stands_alone(words: Sequence[Word], run: list[int]) -> bool:
    """Of ranks with one suit too few: some languages put a suit first, and a value follows "builds"."""
    first, suit = run[:2]
    if words[first].kind is not Kind.RANK or words[suit - 1].kind is Kind.OF:
        return False
    return words[suit].leads or (first > 0 and words[first - 1].kind is Kind.BUILD)


def _card(first: Word, second: Word) -> Word:
    rank, suit = (first, second) if first.kind is Kind.RANK else (second, first)
    text = first.text + " " * (first.chunk != second.chunk) + second.text
    if not 1 <= rank.number <= len(RANKS):
        raise not_a_card(text)
    return Word(Kind.CARD, rank.number, suit.detail, text, first.chunk)


def senses(words: Sequence[Word], at: int) -> list[Word]:
    """What a word may mean where it stands, the most literal sense first."""
    word = words[at]
    kinds = next(([*sense.means] for sense in word.senses if _fits(sense, words, at)), [word.kind])
    if Kind.BUILD in kinds and _opens_a_sum(words, at):
        kinds.append(Kind.ADD)
    return [word if kind is word.kind else word._replace(kind=kind, detail="") for kind in kinds]


def _fits(sense: Sense, words: Sequence[Word], at: int) -> bool:
    earlier = (words[index] for index in reversed(range(at)))
    previous = next((word for word in earlier if not _is_among(word, sense.past)), _EDGE)
    following = words[at + 1] if at + 1 < len(words) else _EDGE
    return (
        (not sense.after or _is_among(previous, sense.after))
        and (not sense.before or _is_among(following, sense.before))
        and (not sense.later or any(_is_among(word, sense.later) for word in words[at:]))
        and (not sense.spelled or (len(following.text) > 2 and following.text[:3].isalpha()))
    )


def _is_among(word: Word, names: frozenset[str]) -> bool:
    return word.text in names or word.kind.name in names


def _opens_a_sum(words: Sequence[Word], at: int) -> bool:
    """As in "build 3 on 5", where the number is no value."""
    following = [word.kind for word in words[at + 1 : at + 3]]
    return following in ([Kind.RANK, Kind.ON], [Kind.RANK, Kind.AND]) and all(
        word.kind not in (Kind.RANK, Kind.CARD) for word in words[:at]
    )
