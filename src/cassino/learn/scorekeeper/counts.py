"""What each side counted in its pile: filling in the blanks, and refusing what no pack could give."""

from collections.abc import Mapping, Sequence

from cassino.core.errors import CassinoError
from cassino.core.rules.awards import COUNTED_CARDS, Tally, awards_of
from cassino.core.rules.switches import Rules
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import quoted

Entry = Mapping[str, int | None]
"""One side's counts. A count that is absent or None is blank, and may stand for the rest of the pack."""

COUNTS = Tally._fields
IN_PACK = {name: COUNTED_CARDS[name].bit_count() for name in COUNTS if name in COUNTED_CARDS}
SMALLEST_CAPTURE = 2


def asked_for(rules: Rules) -> list[str]:
    """The counts that these rules score."""
    scored = {"cards", "spades", *(award.field for award in awards_of(rules))}
    return [name for name in COUNTS if name in scored]


def tallies_of(rules: Rules, entries: Sequence[Entry], sides: Sequence[str]) -> list[Tally]:
    """The piles that the entries describe. Raises `CassinoError` if no hand could have ended so."""
    if len(entries) != len(sides):
        raise CassinoError("wrong_sides", sides=len(sides), count=len(entries))
    if unknown := {name for entry in entries for name in entry}.difference(COUNTS):
        raise CassinoError("unknown_count", name=quoted(min(unknown)), choices=", ".join(COUNTS))
    piles = [dict.fromkeys(COUNTS, 0) for _ in sides]
    for name in COUNTS:
        column = [entry.get(name) for entry in entries]
        if any(count is not None and count < 0 for count in column):
            raise CassinoError("impossible_count.negative", what=_named(name))
        if name in IN_PACK and name in asked_for(rules):
            column = list(_shared_out(rules, name, column))
        for pile, count in zip(piles, column, strict=True):
            pile[name] = count or 0
    _check_suits(piles, sides, jack_counted="jack_of_spades" in asked_for(rules))
    _check_captures(rules, piles, sides)
    return [
        Tally(
            cards=pile["cards"],
            spades=pile["spades"],
            aces=pile["aces"],
            big_cassino=bool(pile["big_cassino"]),
            little_cassino=bool(pile["little_cassino"]),
            jack_of_spades=bool(pile["jack_of_spades"]),
            sweeps=pile["sweeps"],
            last_capture=bool(pile["last_capture"]),
        )
        for pile in piles
    ]


def _named(name: str) -> Phrase:
    return Phrase(f"keeper.noun.{name}")


def _shared_out(rules: Rules, name: str, column: list[int | None]) -> list[int]:
    """One count for every side. When the whole pack is captured, a lone blank takes the rest."""
    whole, what = IN_PACK[name], _named(name)
    given, blanks = sum(count or 0 for count in column), column.count(None)
    if given > whole:
        code = "impossible_count.twice" if whole == 1 else "impossible_count.too_many"
        raise CassinoError(code, what=what, given=given, whole=whole)
    if rules.leftovers == "unscored":
        if blanks and given < whole and name in ("cards", "spades"):
            raise CassinoError("missing_count.unscored", what=what)
        return [count or 0 for count in column]
    if given < whole and blanks != 1:
        if whole == 1:
            raise CassinoError("missing_count.prize", what=what)
        if blanks:
            raise CassinoError("missing_count", what=what)
        raise CassinoError("impossible_count.too_few", what=what, given=given, whole=whole)
    return [whole - given if count is None else count for count in column]


def _check_suits(piles: list[dict[str, int]], sides: Sequence[str], jack_counted: bool) -> None:
    """Each pile must have room for its prize cards, wherever the ace of spades went."""
    for pile, side in zip(piles, sides, strict=True):
        if pile["spades"] > pile["cards"]:
            raise CassinoError(
                "impossible_count.spades", side=side, spades=pile["spades"], cards=pile["cards"]
            )
        if not _fits(pile, False) and not _fits(pile, True):
            raise CassinoError(
                "impossible_count.prizes", side=side, spades=pile["spades"], cards=pile["cards"]
            )
    left = {name: whole - sum(pile[name] for pile in piles) for name, whole in IN_PACK.items()}
    if not jack_counted:
        left["jack_of_spades"] = 0
    places = [*piles, left]
    if not any(all(_fits(pile, pile is holder) for pile in places) for holder in places):
        raise CassinoError("impossible_count.pack")


def _fits(pile: dict[str, int], spade_ace: bool) -> bool:
    spade_prizes = spade_ace + pile["little_cassino"] + pile["jack_of_spades"]
    other_aces = pile["aces"] - spade_ace
    others = pile["cards"] - pile["spades"]
    return (
        0 <= other_aces <= 3 and pile["spades"] >= spade_prizes and others >= other_aces + pile["big_cassino"]
    )


def _check_captures(rules: Rules, piles: list[dict[str, int]], sides: Sequence[str]) -> None:
    sweeps = sum(pile["sweeps"] for pile in piles)
    last_captures = sum(pile["last_capture"] for pile in piles)
    if sweeps and rules.sweeps == "none":
        raise CassinoError("impossible_count.no_sweeps")
    if sweeps > 1 and rules.sweeps == "final_play":
        raise CassinoError("impossible_count.one_sweep")
    if sweeps and rules.sweeps == "final_play" and sum(pile["cards"] for pile in piles) < IN_PACK["cards"]:
        raise CassinoError("impossible_count.swept")
    needs_last = "last_capture" in asked_for(rules) and any(pile["cards"] for pile in piles)
    if last_captures > 1 or (needs_last and not last_captures):
        raise CassinoError("impossible_count.last_capture")
    for pile, side in zip(piles, sides, strict=True):
        if pile["cards"] == 1:
            raise CassinoError("impossible_count.one_card", side=side)
        if max(pile["sweeps"], pile["last_capture"]) * SMALLEST_CAPTURE > pile["cards"]:
            raise CassinoError("impossible_count.captures", side=side, cards=pile["cards"])
        if rules.sweeps == "final_play" and pile["sweeps"] and last_captures and not pile["last_capture"]:
            raise CassinoError("impossible_count.sweep_is_last", side=side)
