"""A side's counts as people type them: "Ann: 27 cards, 7 spades, two aces, big cassino"."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from cassino.core.cards.notation import parse_cards
from cassino.core.cards.pack import BIT, mask_of, pretty
from cassino.core.cards.vocabulary import SUITS
from cassino.core.errors import CassinoError, UnreadableMove
from cassino.core.rules.awards import tally_of
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import plain, printable, quoted
from cassino.learn.scorekeeper.counts import CLAIMS, CONTESTED, COUNTED_OUT, IN_PACK, NAMED_ACES

MAX_LENGTH = 1000
_MOST_WORDS = 30  # in one clause

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
)
_SMALL = {word: value for value, word in enumerate([*_ONES.split(), "seventeen", "eighteen", "nineteen"])}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_HANZI = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_COUNTED = ("cards", "spades", "aces", "sweeps")
_END = "(?![a-z])"
_NOUNS = {"cards": ("cards", "(?:牌数|张数|牌)"), "spades": ("spades", "黑桃数?")}
_MAJORITIES: dict[str, Callable[[str, str], str]] = {
    "most": lambda noun, hanzi: (
        rf"(?:most|more|majority)(?: (?:of|in))?(?: the)? {noun}"
        rf"|{noun[:-1]}s? majority|{hanzi}(?:最|较|更)?多|最多的?{hanzi}"
    ),
    "tied": lambda noun, hanzi: (
        rf"(?:tied?|split|level)(?: (?:on|for|in))?(?: most)? {noun}"
        rf"|{noun}(?: are)? (?:tied|split|level)|{hanzi}(?:相同|相等|一样多?|打平|持平|平)"
    ),
}


def _ace_of(suit: str) -> str:
    words = SUITS[suit[0].upper()].split()
    sign = "|".join(word for word in words if not word.isascii())
    letter = suit[0]
    return (
        rf"ace of {suit}|{suit}? ace{_END}|(?:a{letter}|{letter}a){_END}"
        rf"|(?:a(?:{sign})|(?:{sign})(?:a{_END}|尖儿?))(?!\d)"
    )


# Tried in this order. A name ending in "_one" means one when no number goes with it.
_WORDS = {
    **{name: _ace_of(name.removeprefix("ace_of_")) for name in NAMED_ACES},
    **{f"{how}_{name}": pattern(*_NOUNS[name]) for how, pattern in _MAJORITIES.items() for name in CONTESTED},
    COUNTED_OUT: r"count(?:s|ed)?[\s-]*out|went out|中途获胜|提前获胜|数满",
    "all_aces": r"all (?:the |of the )?aces|(?:所有|全部)的?[a尖]",
    "big_cassino_one": rf"(?:big|great)(?:\s*cass?ino)?{_END}|(?:10|t|x)(?:♦|d{_END})|♦\s?10"
    rf"|d(?:10|x|t){_END}|大卡(?:西诺)?|方[块片]\s?(?:10|十)|(?:10|ten) of diamonds|good (?:10|ten)",
    "little_cassino_one": rf"(?:little|small)(?:\s*cass?ino)?{_END}|小卡(?:西诺)?|(?:2|two|deuce) of spades"
    r"|good (?:2|two)",
    "two_spades": rf"(?:2(?:♠|s{_END})|(?:♠|黑桃)2)(?![\d张])",
    "both": rf"both(?:\s*cass?inos)?{_END}|大小卡西诺",
    "jack_of_spades_one": rf"jack(?: of spades)?{_END}|j(?:♠|s{_END})|(?:♠|黑桃)[j钩]",
    "last_capture_one": rf"last(?:\s*(?:capture|trick))?{_END}|最后(?:一次)?(?:吃牌)?",
    "rest": rf"(?:rest|remainder|everything else|all the others){_END}|其余|其他|剩[下余]|余下",
    "cards": rf"cards?{_END}|牌数|牌",
    "spades": rf"spades?{_END}|♠|黑桃",
    "aces": rf"aces{_END}",
    "aces_one": rf"ace{_END}|尖儿?|a{_END}(?!\s+[a-z])",
    "sweeps": rf"sweeps{_END}",
    "sweeps_one": rf"sweep{_END}|清台",
    "number": r"-?\d{1,6}(?!\d|\.\d)"
    rf"|(?:{'|'.join(_TENS)})(?:[\s-]*(?:{'|'.join(list(_SMALL)[1:10])}){_END})?"
    rf"|(?:{'|'.join(_SMALL)}|none|no){_END}|[{''.join(_HANZI)}十]{{1,3}}|没有|无",
    "pause": r"[,;、。.|/]",
    "filler": rf"[\s:=+&×\"'“”()-]|(?:and|the|an?|with|has|got|took|won|plus|including|x){_END}"
    r"|[张个次和的有共]|加上|包括",
}
_GROUPS = {name: f"(?P<{name}>{pattern})" for name, pattern in _WORDS.items()}
_TOKEN = re.compile("|".join(_GROUPS.values()))
_TOKEN_BUT_ACES = re.compile("|".join(group for name, group in _GROUPS.items() if name not in NAMED_ACES))
_HEADING = re.compile(r"(?:hand\s*\d+|第\s*\w{1,3}\s*手)\s*:?", re.IGNORECASE)
_SKIPPED = re.compile(r"#.*|[-=_\s]*")
# In Chinese, a side that opens with "27张" and no noun has that many cards.
_BARE_TOTAL = re.compile(rf"^\s*共?[\d{''.join(_HANZI)}十]+\s*张(?=[\s,、]|$)(?!\s*牌)")
_COMMENT = re.compile(r"#+(?:\d\b[.)]?(?!\s*(?:card|spade|ace|张)))?(?P<said>.*)")
_SUIT = "(?:spades|hearts|diamonds|clubs)"
_ACES_OF = re.compile(rf"aces of ({_SUIT}(?:(?:,|,? and| &) (?:of )?{_SUIT})+)")
_MOST_OF_BOTH = re.compile(
    r"most (?:cards (?:and|&) spades|spades (?:and|&) cards)"
    r"|(?:牌数?[和与、]黑桃|黑桃[和与、]牌数?)都?最?多"
)
_DEEDS = re.compile(
    rf"(?:(?:\b\d\d?|\b(?:an?|one|two|three|four|five))\s*)?sweeps?{_END}|last\s*(?:capture|trick){_END}"
    rf"|清台\s*[\d{''.join(_HANZI)}]\s*次|(?:[\d{''.join(_HANZI)}]\s*次)?清台|最后(?:一次)?吃牌"
)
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
    for number, line in enumerate(text.splitlines(), 1):
        if _HEADING.fullmatch(plain(line).strip()):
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
            with suppress(CassinoError):
                found += [number] * any(read_entry(comment["said"]).counts.values())
    return found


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
        if pile := _listed_pile(said.lower()):
            return pile._replace(name=name)
        raise


def _listed_pile(said: str) -> TypedEntry | None:
    """A pile given card by card, with perhaps its sweeps and the last capture."""
    try:
        cards = parse_cards(_DEEDS.sub(",", said))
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
    return TypedEntry(None, {**counts, **aces, **_counts(",".join(_DEEDS.findall(said)))}, mask_of(cards))


def _likeliest_clauses(said: str) -> list[list[str | int]]:
    """In "7 spades ace" the suit is counted. Only where it cannot be does it name the ace."""
    with suppress(CassinoError):
        clauses = _clauses(said, _TOKEN_BUT_ACES)
        if all(next(_readings(clause), None) is not None for clause in clauses):
            return clauses
    return _clauses(said)


def _counts(said: str) -> dict[str, int | None]:
    clauses = _likeliest_clauses(said)
    counts: dict[str, int | None] = {}
    for clause in clauses:
        readings = {tuple(sorted(reading)) for reading in _readings(clause)}
        if len(readings) != 1:
            code = "unreadable_count.ambiguous" if readings else "unreadable_count.numbers"
            raise CassinoError(code, text=quoted(said.strip()))
        for what, count in readings.pop():
            if counts.setdefault(what, count) != count or (
                what in ("aces", "sweeps") and _twice(what, clauses)
            ):
                raise CassinoError("unreadable_count.twice", what=Phrase(f"keeper.noun.{what}"))
    claims = any(name in counts for name in CLAIMS if name not in NAMED_ACES)
    if counts.pop("two_spades", None):
        if "spades" not in counts and not claims:
            raise CassinoError("unreadable_count.two_spades")
        counts["little_cassino"] = 1
    if counts.pop("rest", None):
        return counts
    if named := counts.keys() & NAMED_ACES:
        counts.setdefault("aces", len(named))
    if claims:
        counts = {f"most_{what}": 0 for what in CONTESTED if what not in counts} | counts
    if claims or counts.keys() & CONTESTED:
        counts = {what: 0 for what in IN_PACK if what not in CONTESTED} | counts
    return counts


def _split_name(text: str) -> tuple[str | None, str]:
    """Takes off a leading "Ann:", unless it is a count such as "cards: 27"."""
    label = _LABEL.fullmatch(text)
    if label is None:
        return None, text
    try:
        words = [word for clause in _clauses(label[1]) for word in clause]
    except CassinoError:
        words = []
    is_count = (
        len(label[1].strip()) > 1 and words and isinstance(words[-1], str) and words[-1].startswith(_COUNTED)
    )
    return (None, text) if is_count else (printable(label[1]).strip(), label[2])


def _clauses(text: str, tokens: re.Pattern[str] = _TOKEN) -> list[list[str | int]]:
    """The words and numbers between commas."""
    text = _BARE_TOTAL.sub(r"\g<0>牌", text.lower().replace("_", " "))
    text = _ACES_OF.sub(lambda aces: "".join(f"ace of {suit}," for suit in re.findall(_SUIT, aces[1])), text)
    text = _MOST_OF_BOTH.sub("most cards, most spades", text)
    clauses: list[list[str | int]] = [[]]
    at = 0
    while at < len(text):
        token = tokens.match(text, at)
        if token is None or token.lastgroup is None:
            word = re.split(r"[\s,;]", text[at:])[0]
            raise CassinoError("unreadable_count", word=quoted(word))
        at = token.end()
        if token.lastgroup == "pause":
            clauses.append([])
        elif token.lastgroup == "number":
            clauses[-1].append(_number(token[0]))
        elif token.lastgroup != "filler":
            clauses[-1].append(token.lastgroup)
    return clauses


def _number(word: str) -> int:
    if word[-1].isdigit():
        return int(word)
    if word.isascii():
        tens = next((name for name in _TENS if word.startswith(name)), "")
        return _TENS.get(tens, 0) + _SMALL.get(word.removeprefix(tens).strip(" -"), 0)
    if word in ("没有", "无"):
        return 0
    tens, ten, ones = word.rpartition("十")
    if len(tens) > 1 or len(ones) > 1 or tens == "十":
        raise CassinoError("unreadable_count", word=word)
    return (_HANZI.get(tens, 1) * 10 if ten else 0) + _HANZI.get(ones, 0)


def _twice(what: str, clauses: list[list[str | int]]) -> bool:
    return sum(word in (what, f"{what}_one") for clause in clauses for word in clause) > 1


def _readings(words: list[str | int]) -> Iterator[list[tuple[str, int]]]:
    """Every way to give each number to the word before or after it."""
    if len(words) > _MOST_WORDS:
        return
    match words:
        case []:
            yield []
        case ["both", *more]:
            yield from ([("big_cassino", 1), ("little_cassino", 1), *rest] for rest in _readings(more))
        case ["all_aces", *more]:
            yield from ([("aces", IN_PACK["aces"]), *rest] for rest in _readings(more))
        case [str(word), *more] if word in ("rest", "two_spades", *CLAIMS):
            yield from ([(word, 1), *rest] for rest in _readings(more))
        case _:
            if isinstance(words[0], str) and words[0].endswith("_one"):
                yield from ([(words[0].removesuffix("_one"), 1), *rest] for rest in _readings(words[1:]))
            match words:
                case [int(count), str(word), *more] | [str(word), int(count), *more]:
                    if word.startswith(_COUNTED) or (word.endswith("_one") and count in (0, 1)):
                        yield from ([(word.removesuffix("_one"), count), *rest] for rest in _readings(more))
