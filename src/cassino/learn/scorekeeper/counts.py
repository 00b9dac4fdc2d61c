"""What each side counted in its pile: filling in the blanks, and refusing what no pack could give."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cassino.core.cards.pack import BIT
from cassino.core.errors import CassinoError
from cassino.core.rules.awards import CONTESTED, COUNTED_CARDS, Tally, awards_of
from cassino.core.rules.endings import ending_of
from cassino.core.rules.switches import Rules
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import quoted
from cassino.learn.scorekeeper.majorities import Column
from cassino.learn.scorekeeper.prizes import check_suits, fewest_others, fewest_spades

Entry = Mapping[str, int | None]
"""One side's counts. A count that is absent or None is blank, and may stand for the rest of the pack."""

COUNTS = Tally._fields
IN_PACK = {name: COUNTED_CARDS[name].bit_count() for name in COUNTS if name in COUNTED_CARDS}
SMALLEST_CAPTURE = 2
# What a side may say beside its counts, or in place of one. 1 is yes.
NAMED_ACES = {
    f"ace_of_{suit}": BIT["A" + suit[0].upper()] for suit in ("spades", "clubs", "hearts", "diamonds")
}
# The smaller first, since they bound the larger.
CONTESTS = tuple(sorted(CONTESTED, key=IN_PACK.__getitem__))
COUNTED_OUT = "counted_out"
CLAIMS = (*(f"{how}_{name}" for how in ("most", "tied") for name in CONTESTS), *NAMED_ACES, COUNTED_OUT)


class Piles(NamedTuple):
    tallies: list[Tally]
    known: list[int]  # the cards that each side has named
    uncounted: list[set[str]]  # the fields of each tally that only stand in for "most" or "not most"
    counted_out: bool


def asked_for(rules: Rules) -> list[str]:
    """The counts that these rules score."""
    scored = {"cards", "spades", *(award.field for award in awards_of(rules))}
    return [name for name in COUNTS if name in scored]


def sometimes_asked_for(rules: Rules) -> list[str]:
    """The claims that the end of a game may turn on."""
    ending = ending_of(rules)
    aces = ending.counts_in_turn and "aces" in asked_for(rules)
    return [*(NAMED_ACES if aces else ()), *[COUNTED_OUT] * ending.stops_early]


def piles_of(rules: Rules, entries: Sequence[Entry], sides: Sequence[str]) -> Piles:
    """The piles that the entries describe. Raises `CassinoError` if no hand could have ended so."""
    if len(entries) != len(sides):
        raise CassinoError("wrong_sides", sides=len(sides), count=len(entries))
    if unknown := {name for entry in entries for name in entry}.difference(COUNTS, CLAIMS):
        raise CassinoError("unknown_count", name=quoted(min(unknown)), choices=", ".join(COUNTS))
    for name in COUNTS:
        if any((entry.get(name) or 0) < 0 for entry in entries):
            raise CassinoError("impossible_count.negative", what=_named(name))
    for name in CONTESTS:
        _column(name, entries).leaders()  # claims that clash are a plainer cause than a count left out
    stopped = any(entry.get(COUNTED_OUT) for entry in entries)
    whole_pack = rules.leftovers == "last_capturer" and not stopped
    piles = [{name: entry.get(name) or 0 for name in COUNTS} for entry in entries]
    by_claim = [name for name in CONTESTS if _goes_by_claims(rules, name, entries, stopped)]
    for name in asked_for(rules):
        if name in IN_PACK and name not in by_claim:
            column = _shared_out(name, [entry.get(name) for entry in entries], whole_pack)
            for pile, count in zip(piles, column, strict=True):
                pile[name] = count
    known = _named_aces(entries, piles, sides, counted="aces" in asked_for(rules))
    for name in CONTESTS:
        said = _column(name, entries)
        if name in by_claim:
            for pile, count in zip(piles, _standing_in(name, said, entries, piles, stopped), strict=True):
                pile[name] = count
        said.check([pile[name] for pile in piles])
    if not by_claim:
        check_suits(piles, known, sides, asked_for(rules))
    _check_captures(rules, piles, sides, stopped)
    tallies = [Tally(*(kind(pile[name]) for name, kind in Tally.__annotations__.items())) for pile in piles]
    uncounted = [{name for name in by_claim if entry.get(name) is None} for entry in entries]
    return Piles(tallies, known, uncounted, stopped)


def _column(name: str, entries: Sequence[Entry]) -> Column:
    said = ([entry.get(key) for entry in entries] for key in (name, f"most_{name}", f"tied_{name}"))
    return Column(_named(name), IN_PACK[name], *said)


def _goes_by_claims(rules: Rules, name: str, entries: Sequence[Entry], stopped: bool) -> bool:
    """Whether "most" must do in place of numbers. It cannot where each of those cards scores."""
    _, _, counts, most, tied = _column(name, entries)
    if any(award.field == name and not award.contest for award in awards_of(rules)):
        return False
    blanks = list(counts).count(None)
    if stopped:
        return blanks > 0
    return blanks > (rules.leftovers == "last_capturer") and any(says is not None for says in (*most, *tied))


def _standing_in(
    name: str, said: Column, entries: Sequence[Entry], piles: list[dict[str, int]], stopped: bool
) -> list[int]:
    others = list(map(fewest_others, piles))
    least, most = [0] * len(piles), [said.whole] * len(piles)
    if name == "spades":
        least = list(map(fewest_spades, piles))
        most = [
            said.whole if (cards := entry.get("cards")) is None else cards - other
            for entry, other in zip(entries, others, strict=True)
        ]
    elif name == "cards":
        captures = [SMALLEST_CAPTURE * max(1, pile["sweeps"]) for pile in piles]
        least = [
            max(p["spades"] + other, each) for p, other, each in zip(piles, others, captures, strict=True)
        ]
    if not stopped:
        return said.standing_in(least, most)
    majority = said.whole // 2 + 1
    return [
        max(low, majority * bool(claims)) if count is None else count
        for count, low, claims in zip(said.counts, least, said.most, strict=True)
    ]


def _named_aces(
    entries: Sequence[Entry], piles: list[dict[str, int]], sides: Sequence[str], counted: bool
) -> list[int]:
    for name in NAMED_ACES:
        if sum(bool(entry.get(name)) for entry in entries) > 1:
            raise CassinoError("impossible_count.twice", what=_named(name))
    known = [sum(ace for name, ace in NAMED_ACES.items() if entry.get(name)) for entry in entries]
    for aces, pile, side in zip(known, piles, sides, strict=True):
        if counted and aces.bit_count() > pile["aces"]:
            raise CassinoError("impossible_count.aces", side=side, named=aces.bit_count(), count=pile["aces"])
    return known


def _named(name: str) -> Phrase:
    return Phrase(f"keeper.noun.{name}")


def _shared_out(name: str, column: list[int | None], whole_pack: bool) -> list[int]:
    """One count for every side. When the whole pack is captured, a lone blank takes the rest."""
    whole, what = IN_PACK[name], _named(name)
    given, blanks = sum(count or 0 for count in column), column.count(None)
    if given > whole:
        code = "impossible_count.twice" if whole == 1 else "impossible_count.too_many"
        raise CassinoError(code, what=what, given=given, whole=whole)
    if not whole_pack:
        if blanks and given < whole and name in CONTESTS:
            raise CassinoError("missing_count.unscored", what=what)
        return [count or 0 for count in column]
    if given < whole and blanks != 1:
        if whole == 1:
            raise CassinoError("missing_count.prize", what=what)
        if blanks:
            raise CassinoError("missing_count", what=what)
        raise CassinoError("impossible_count.too_few", what=what, given=given, whole=whole)
    return [whole - given if count is None else count for count in column]


def _check_captures(rules: Rules, piles: list[dict[str, int]], sides: Sequence[str], stopped: bool) -> None:
    sweeps = sum(pile["sweeps"] for pile in piles)
    last_captures = sum(pile["last_capture"] for pile in piles)
    if sweeps and rules.sweeps == "none":
        raise CassinoError("impossible_count.no_sweeps")
    if sweeps > 1 and rules.sweeps == "final_play":
        raise CassinoError("impossible_count.one_sweep")
    if sweeps and rules.sweeps == "final_play" and sum(pile["cards"] for pile in piles) < IN_PACK["cards"]:
        raise CassinoError("impossible_count.swept")
    needs_last = not stopped and "last_capture" in asked_for(rules) and any(pile["cards"] for pile in piles)
    if last_captures > 1 or (needs_last and not last_captures):
        raise CassinoError("impossible_count.last_capture")
    for pile, side in zip(piles, sides, strict=True):
        if pile["cards"] == 1:
            raise CassinoError("impossible_count.one_card", side=side)
        if max(pile["sweeps"], pile["last_capture"]) * SMALLEST_CAPTURE > pile["cards"]:
            raise CassinoError("impossible_count.captures", side=side, cards=pile["cards"])
        if rules.sweeps == "final_play" and pile["sweeps"] and last_captures and not pile["last_capture"]:
            raise CassinoError("impossible_count.sweep_is_last", side=side)
