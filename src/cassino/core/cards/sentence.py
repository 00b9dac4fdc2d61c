"""What a sentence says of a move, before any position is looked at."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from cassino.core.cards.pack import RANKS, pretty
from cassino.core.cards.vocabulary import EVERY, Kind, Word
from cassino.core.cards.words import kinds_in, senses, words_of
from cassino.core.errors import AmbiguousMove, UnreadableMove
from cassino.i18n.text import quoted

_MOST_WORDS_READ = 2000  # over all the senses of one text
_VERBS = {
    Kind.TRAIL: "trail",
    **dict.fromkeys([Kind.CAPTURE, Kind.TAKEN, Kind.PAIR, Kind.SWEEP], "capture"),
    **dict.fromkeys([Kind.BUILD, Kind.RAISE], "build"),
}
_VAGUE_VERBS = {Kind.ADD, Kind.PLAY, Kind.LAY, Kind.ON, Kind.TO, Kind.INTO}
_CUES = {*_VERBS, *_VAGUE_VERBS, Kind.USE, Kind.WITH, Kind.BY, Kind.FROM, Kind.OBJECT}
_PLAYING = (Kind.USE, Kind.PLAY, Kind.LAY)
_THINGS = (Kind.RANK, Kind.PLURAL, Kind.CARD, Kind.PILE)


class Mention(NamedTuple):
    """A card, some cards of a rank, or a build. A rank alone may also turn out to name a build."""

    number: int | None  # None for a build whose value is not said
    suit: str = ""
    many: int = 1  # or EVERY
    is_build: bool = False
    owner: str = ""  # of a build: a key of a language's `owners`
    place: str = ""  # "hand" or "table"; "lead" for either, named before the verb

    @property
    def card(self) -> str:
        return RANKS[(self.number or 0) - 1] + self.suit


class Said(NamedTuple):
    verb: str  # empty if the words allow any
    mentions: tuple[Mention, ...]
    value: int | None = None
    extends: bool = False  # a build on the table takes part
    sweeps: bool = False  # so does everything else


class _Clause(NamedTuple):
    """A verb or a preposition, and what is named after it."""

    cue: Kind | None
    mentions: list[Mention]


def interpretations(typed: str, count_words: Callable[[int], None] = lambda _: None) -> list[Said]:
    """Each way in which a text is a sentence about a move, the most literal first.

    `count_words` is told the length of each sense that is tried, and may raise to stop the reading.
    """
    try:
        words = words_of(typed)
    except UnreadableMove:
        if kinds_in(typed).isdisjoint([*_VERBS, *_VAGUE_VERBS]):
            raise UnreadableMove("unreadable_move", text=quoted(typed)) from None
        raise
    found: list[Said] = []
    errors = []
    every_sense = product(*(senses(words, at) for at in range(len(words))))
    for sense in islice(every_sense, _MOST_WORDS_READ // (len(words) + 1)):
        count_words(len(sense))
        try:
            found.append(_said(sense, typed))
        except UnreadableMove as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return list(dict.fromkeys(found))


def things(words: Sequence[Word]) -> Iterator[Word | Mention]:
    """The words, with each run that names cards or a build made into a mention."""
    words = [word for word in words if word.kind not in (Kind.FILLER, Kind.THE, Kind.OF, Kind.UPON)]
    many, owner, at = None, "", 0
    while at < len(words):
        word, after = words[at], [*words[at + 1 : at + 3], Word(Kind.AND), Word(Kind.AND)]
        kinds = word.kind, after[0].kind
        at += 1
        if word.kind is Kind.OWNER:
            owner = word.detail
        elif (kinds in ((Kind.RANK, Kind.MEASURE), (Kind.RANK, Kind.PLURAL)) and 1 <= word.number <= 4) or (
            word.kind is Kind.COUNT and after[0].kind in _THINGS
        ):
            many = word.number
        elif word.kind in _THINGS:
            if kinds in ((Kind.RANK, Kind.PILE), (Kind.PLURAL, Kind.PILE)):
                yield Mention(word.number, is_build=True, owner=owner)
                at += 1
            elif word.kind is Kind.PILE:
                skipped = after[0].kind is Kind.FROM  # "raise the build from 8"
                has_value = after[skipped].kind in (Kind.RANK, Kind.PLURAL)
                yield Mention(after[skipped].number if has_value else None, is_build=True, owner=owner)
                at += has_value * (1 + skipped)
            elif word.kind is Kind.CARD:
                yield Mention(word.number, word.detail)
            else:
                yield Mention(word.number, many=int(word.kind is Kind.RANK) if many is None else many)
            many, owner = None, ""
        elif word.kind is not Kind.MEASURE:
            yield word


def _without_brackets(words: Sequence[Word]) -> Iterator[Word]:
    """In a move, "[8]" and "[8: 3S 5H]" name a build, and any other brackets only group cards."""
    for at, word in enumerate(words):
        if word.kind is Kind.RANK and 0 < at < len(words) - 1:
            opened, closed = words[at - 1], words[at + 1]
            if opened.kind is Kind.OPEN and opened.text != "(" and closed.kind in (Kind.CLOSE, Kind.COLON):
                yield from (Word(Kind.AND), word, Word(Kind.PILE))
                continue
        yield Word(Kind.AND) if word.kind in (Kind.OPEN, Kind.CLOSE, Kind.COLON, Kind.SEAT) else word


def _said(words: Sequence[Word], typed: str) -> Said:
    kinds = {word.kind for word in words}
    verbs = {_VERBS[kind] for kind in kinds if kind in _VERBS}
    if len(verbs) > 1:
        raise AmbiguousMove("ambiguous_move.verbs", text=quoted(typed))
    if not verbs and not kinds & _VAGUE_VERBS:
        raise UnreadableMove("unreadable_move", text=quoted(typed))
    verb = verbs.pop() if verbs else "build" if Kind.ADD in kinds else ""
    parts = list(things(list(_without_brackets(words))))
    clauses = _clauses(parts, verb)
    value = _take_value(clauses) if verb != "trail" else None
    named = [mention for clause in clauses for mention in clause.mentions]
    if not verb and value is not None:
        verb = "build"
    elif (
        not verb
        and len(named) == 1
        and kinds & {Kind.LAY, Kind.ON_TABLE, Kind.TABLE}
        and not named[0].is_build
    ):
        verb = "trail"
    mentions = tuple(_placed(clauses, verb))
    _refuse_repeats(mentions)
    whole_table = any(isinstance(part, Word) and part.kind in (Kind.SWEEP, Kind.COUNT) for part in parts)
    return Said(
        verb,
        mentions,
        value if verb == "build" else None,
        extends=Kind.RAISE in kinds,
        sweeps=whole_table and verb == "capture",
    )


def _clauses(parts: Sequence[Word | Mention], verb: str) -> list[_Clause]:
    clauses = [_Clause(None, [])]
    place = ""
    for part in parts:
        cue, named = clauses[-1]
        if isinstance(part, Mention):
            named.append(part._replace(place=place))
        elif part.kind in (Kind.HAND, Kind.TABLE):
            place = "hand" if part.kind is Kind.HAND else "table"
        elif part.kind in (Kind.IN_HAND, Kind.ON_TABLE):
            where = "hand" if part.kind is Kind.IN_HAND else "table"
            named[:] = [mention._replace(place=mention.place or where) for mention in named]
        elif part.kind is Kind.OWNER_AFTER and named:
            named[-1] = named[-1]._replace(owner=part.detail, is_build=not named[-1].suit)
        elif part.kind in _CUES and not (part.kind is Kind.ADD and verb == "capture" and named):
            onto = part.kind is Kind.TO and cue in (Kind.ADD, Kind.PLAY, Kind.LAY)
            clauses.append(_Clause(Kind.ON if onto else part.kind, []))
            place = ""
        elif place == "hand" and verb != "capture":
            place = ""  # only one card of a build comes from the hand
    return clauses


def _take_value(clauses: list[_Clause]) -> int | None:
    """Removes the announced value from its clause: the last number that follows "builds", "to" or "into"."""
    value = None
    for cue, named in reversed(clauses):
        if cue in (Kind.BUILD, Kind.TO, Kind.INTO) and named and not named[0].suit:
            first = named[0]
            is_number = first.number is not None and first.many in (1, EVERY) and not first.owner
            if is_number and value in (None, first.number) and (cue is Kind.BUILD or not first.is_build):
                value = named.pop(0).number
    return value


def _placed(clauses: list[_Clause], verb: str) -> Iterator[Mention]:
    """The mentions, each with the place that its part in the sentence gives it."""
    playing = _playing(clauses, verb)
    marked = any(mention.place == "hand" for clause in clauses for mention in clause.mentions)
    for at, (cue, named) in enumerate(clauses):
        for mention in named:
            if mention.is_build:
                place = "table"
            elif verb == "trail":
                place = "hand" if at == playing else "table"
            elif mention.place or marked:
                place = mention.place or "table"
            elif at == playing:
                place = "hand" if verb == "capture" or _is_surely_played(clauses, at) else "lead"
            elif playing is not None and verb == "capture":
                place = "table"
            else:
                place = "table" if _is_on_table(mention, cue, clauses, verb) else ""
            yield mention._replace(place=place)


def _playing(clauses: list[_Clause], verb: str) -> int | None:
    """The clause that names the hand's cards, if the order of the words tells."""
    cues = [clause.cue for clause in clauses]
    filled = [at for at, (_, named) in enumerate(clauses) if any(not each.is_build for each in named)]
    if verb == "trail":
        return next(iter(filled), None)
    action = next((at for at, cue in enumerate(cues) if cue in _VERBS), len(cues))
    by = [at for at in filled if cues[at] is Kind.BY]
    subjects = [at for at in filled if at < action and cues[at] in (None, Kind.WITH, *_PLAYING)]
    if verb != "capture":
        objects = [at for at in filled if cues[at] in (Kind.ADD, Kind.OBJECT) and Kind.ON in cues[at:]]
        return next(iter(by + subjects + objects), None)
    tools = [at for at in filled if cues[at] in (Kind.WITH, *_PLAYING)]
    if Kind.TAKEN in cues:
        subjects = []
    elif Kind.PAIR in cues:
        tools = []
    return next(iter(by + [at for at in tools if at < action] + subjects + tools), None)


def _is_surely_played(clauses: list[_Clause], at: int) -> bool:
    """Whether a clause of a build names the played card, and not just some of the cards put together."""
    cue, named = clauses[at]
    following = {clause.cue for clause in clauses[at + 1 :]}
    if len(named) > 1 or (not named[0].suit and cue is None and Kind.RAISE in following):
        return False  # in "8 raised to 10" the number is a build
    if cue in (Kind.ADD, Kind.OBJECT):
        return not following & {Kind.WITH, Kind.USE}
    if cue in (Kind.PLAY, Kind.LAY, Kind.BY) or (cue is Kind.USE and not named[0].suit):
        return True
    return not following or clauses[at + 1].cue in (Kind.BUILD, Kind.RAISE, Kind.ON)


def _is_on_table(mention: Mention, cue: Kind | None, clauses: list[_Clause], verb: str) -> bool:
    if mention.suit:
        return False  # the position will tell
    if verb == "capture":
        return cue not in (Kind.PAIR, Kind.WITH)
    raising = any(clause.cue is Kind.RAISE for clause in clauses)
    return cue is Kind.ON or (raising and cue in (Kind.RAISE, Kind.FROM, Kind.OBJECT))


def _refuse_repeats(mentions: Sequence[Mention]) -> None:
    seen = set()
    for mention in mentions:
        if mention.suit:
            if (named := (mention.card, mention.place in ("hand", "lead"))) in seen:
                raise UnreadableMove("repeated_card", card=pretty(mention.card))
            seen.add(named)
