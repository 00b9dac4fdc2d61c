"""A side's counts as people type them: "Ann: 27 cards, 7 spades, two aces, big cassino"."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from cassino.core.cards.notation import parse_cards
from cassino.core.cards.pack import BIT, mask_of, pretty
from cassino.core.errors import CassinoError, UnreadableMove
from cassino.core.rules.awards import Tally, tally_of
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import plain, printable, quoted
from cassino.i18n.typed import folded, typed_files, unaccented
from cassino.learn.scorekeeper.counts import CLAIMS, CONTESTS, IN_PACK, NAMED_ACES
from cassino.learn.scorekeeper.wording import Clause, UnknownWord, note_pattern, wording

MAX_LENGTH = 1000
_MOST_WORDS = 30  # in one clause

# The counts that go with a number, and those that a side has or has not.
_NUMBERED = [name for name, kind in Tally.__annotations__.items() if kind is int]
_FLAGS = [name for name in Tally._fields if name not in _NUMBERED]
_OR_SPADES = "_or_spades"  # ends the name of a card that is written as a count of spades is, such as "2♠"
_SKIPPED = re.compile(r"#.*|[-=_\s]*")
_COMMENT = re.compile(r"#+(?P<number>\d\b[.)]?)?(?P<said>.*)")
_LABEL = re.compile(r"([^:]+):(.*)", re.DOTALL)


class TypedEntry(NamedTuple):
    name: str | None
    counts: dict[str, int | None]
    listed: int = 0  # the pile, if it was given card by card


def read_sides(arguments: list[str]) -> list[TypedEntry]:
    """One entry an argument, unless the shell has split an unquoted `27 cards 7 spades` into words."""
    unquoted = any(argument.isdigit() for argument in arguments)
    return [read_entry(text) for text in ([" ".join(arguments)] if unquoted else arguments)]


def read_notes(text: str) -> list[dict[int, TypedEntry]]:
    """One entry a line, by line number, in passages that headings such as "Hand 2" divide."""
    passages: list[dict[int, TypedEntry]] = [{}]
    heading = re.compile(rf"(?:{note_pattern('heading')})\s*:?")
    for number, line in enumerate(text.splitlines(), 1):
        if heading.fullmatch(folded(line)):
            passages.append({})
        elif not _SKIPPED.fullmatch(plain(line).strip()):
            with on_line(number):
                passages[-1][number] = read_entry(line)
    return [passage for passage in passages if passage]


def counts_in_comments(text: str) -> list[int]:
    """The numbers of the lines that a "#" makes comments, but that read as a side's counts."""
    found = []
    for number, line in enumerate(text.splitlines(), 1):
        if comment := _COMMENT.fullmatch(plain(line).strip()):
            # A number after the "#" may number the line, or be its first count.
            found += [number] * any(map(_has_counts, {comment["said"], comment[0].lstrip("#")}))
    return found


def _has_counts(text: str) -> bool:
    try:
        return any(read_entry(text).counts.values())
    except CassinoError:
        return False


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except CassinoError as error:
        raise CassinoError("bad_score_line", line=number, cause=error.phrase) from None


def read_entry(text: str) -> TypedEntry:
    """Without cards or spades a side has the rest of the pack; otherwise only the prizes named."""
    if len(text) > MAX_LENGTH:
        raise CassinoError("unreadable_count.long", limit=MAX_LENGTH)
    name, said = _split_name(plain(text).strip())
    try:
        return TypedEntry(name, _counts(said))
    except CassinoError:
        if pile := _listed_pile(unaccented(said)):
            return pile._replace(name=name)
        raise


def _listed_pile(said: str) -> TypedEntry | None:
    """A pile given card by card, with perhaps its sweeps and the last capture."""
    deeds = re.compile(note_pattern("deeds"), re.IGNORECASE)
    try:
        cards = parse_cards(deeds.sub(",", said))
    except UnreadableMove:
        return None
    if len(cards) < 2:
        return None
    if repeated := next((card for card in cards if cards.count(card) > 1), None):
        raise CassinoError("impossible_count.twice_listed", card=pretty(repeated))
    counts = {
        name: int(count) for name, count in tally_of(mask_of(cards))._asdict().items() if name in IN_PACK
    }
    aces = {name: 1 for name, ace in NAMED_ACES.items() if ace in map(BIT.get, cards)}
    done = _counts(",".join(deed[0] for deed in deeds.finditer(said)))
    return TypedEntry(None, {**counts, **aces, **done}, mask_of(cards))


def _clauses(said: str) -> list[Clause]:
    """In the first language that knows every word. Else the refusal is that of the one that read furthest."""
    unknown = []
    for language in map(wording, typed_files()):
        # In "7 spades ace" the suit is counted. Only where it cannot be does it name the ace.
        with suppress(UnknownWord):
            clauses = language.clauses(said, naming_aces=False)
            if all(next(_readings(clause), None) is not None for clause in clauses):
                return clauses
        try:
            return language.clauses(said)
        except UnknownWord as error:
            unknown.append(error)
    raise max(unknown, key=lambda error: error.at)


def _counts(said: str) -> dict[str, int | None]:
    clauses = _clauses(said)
    counts: dict[str, int | None] = {}
    for clause in clauses:
        readings = {tuple(sorted(reading)) for reading in _readings(clause)}
        if len(readings) != 1:
            code = "unreadable_count.ambiguous" if readings else "unreadable_count.numbers"
            raise CassinoError(code, text=quoted(said.strip()))
        for what, count in readings.pop():
            if counts.setdefault(what, count) != count or _could_be_added_up(what, clauses):
                raise CassinoError("unreadable_count.twice", what=Phrase(f"keeper.noun.{what}"))
    claims = any(name in counts for name in CLAIMS if name not in NAMED_ACES)
    for name in [name for name in counts if name.endswith(_OR_SPADES)]:
        if "spades" not in counts and not claims:
            raise CassinoError("unreadable_count.two_spades")
        counts[name.removesuffix(_OR_SPADES)] = counts.pop(name)
    if counts.pop("rest", None):
        return counts
    if named := counts.keys() & NAMED_ACES:
        counts.setdefault("aces", len(named))
    if claims:
        counts = {f"most_{what}": 0 for what in CONTESTS if what not in counts} | counts
    if claims or counts.keys() & CONTESTS:
        counts = {what: 0 for what in IN_PACK if what not in CONTESTS} | counts
    return counts


def _split_name(text: str) -> tuple[str | None, str]:
    """Takes off a leading "Ann:", unless it is a count such as "cards: 27"."""
    label = _LABEL.fullmatch(text)
    if label is None:
        return None, text
    try:
        last = [word for clause in _clauses(label[1]) for word in clause][-1:]
    except CassinoError:
        last = []
    is_count = len(label[1].strip()) > 1 and any(str(word).removesuffix("_one") in _NUMBERED for word in last)
    return (None, text) if is_count else (printable(label[1]).strip(), label[2])


def _could_be_added_up(what: str, clauses: list[Clause]) -> bool:
    """Whether a count is said twice that might be meant as a sum, as in "an ace, an ace"."""
    times = sum(word in (what, f"{what}_one") for clause in clauses for word in clause)
    return times > 1 and what in _NUMBERED and what not in CONTESTS


def _readings(words: Clause) -> Iterator[list[tuple[str, int]]]:
    """Every way to give each number to the word before or after it."""
    if not words:
        yield []
    if not 0 < len(words) <= _MOST_WORDS:
        return
    if isinstance(words[0], str) and words[0] not in _NUMBERED:
        yield from ([*_alone(words[0]), *rest] for rest in _readings(words[1:]))
    match words:
        case [int(count), str(word), *more] | [str(word), int(count), *more]:
            name = word.removesuffix("_one")
            if name in _NUMBERED or (name in _FLAGS and count in (0, 1)):
                yield from ([(name, count), *rest] for rest in _readings(more))


def _alone(word: str) -> list[tuple[str, int]]:
    """What a word says with no number."""
    if word.startswith("all_"):
        return [(word.removeprefix("all_"), IN_PACK[word.removeprefix("all_")])]
    return [(name.removesuffix("_one"), 1) for name in word.split()]
