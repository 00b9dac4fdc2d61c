"""A tournament at one moment, and its order of merit."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cassino.clubs.game_terms import TableTerms

System = Literal["round_robin", "swiss"]
FEWEST, MOST = 3, 64
FEWEST_FOR_DUPLICATE = 4  # Two tables.


@dataclass(frozen=True)
class Pairing:
    """A game, whose `first` player leads; or, with no `second`, a bye."""

    first: int
    second: int | None = None
    table: str | None = None
    points: tuple[float, float] | None = None  # 1 for a win and a half for a draw, once it is decided.
    margin: float = 0  # The first player's, in the game's points. In duplicate, over the other tables'.
    is_struck: bool = False

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)


@dataclass(frozen=True)
class Round:
    pairings: tuple[Pairing, ...]
    deadline: float | None = None

    @property
    def is_over(self) -> bool:
        return all(pairing.points is not None for pairing in self.pairings)


class Place(NamedTuple):
    member: int
    place: int
    points: float
    opponents: float  # Their points, added up.
    margin: float


@dataclass(frozen=True)
class Tournament:
    number: int
    title: str
    system: System
    terms: TableTerms
    is_duplicate: bool = False
    minutes: int | None = None  # For each round.
    rounds_wanted: int | None = None  # Of a Swiss.
    entrants: tuple[int, ...] = ()
    withdrawn: tuple[int, ...] = ()
    rounds: tuple[Round, ...] = ()
    was_stopped: bool = False  # By the organiser, before its last round.

    @property
    def active(self) -> list[int]:
        return [member for member in self.entrants if member not in self.withdrawn]

    @property
    def round_count(self) -> int:
        """A Swiss has enough rounds to leave one player unbeaten, and never more than a round robin."""
        players = max(len(self.entrants), FEWEST)
        all_play_all = players - 1 + players % 2
        if self.system == "round_robin":
            return all_play_all
        return min(self.rounds_wanted or max(3, (players - 1).bit_length()), all_play_all)

    @property
    def round_in_play(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].is_over else None

    @property
    def is_over(self) -> bool:
        if self.round_in_play or not self.rounds:
            return self.was_stopped and not self.rounds
        return self.was_stopped or len(self.rounds) >= self.round_count or len(self.active) < 2

    def pairings(self) -> Iterator[Pairing]:
        return (pairing for each in self.rounds for pairing in each.pairings)

    def places(self) -> list[Place]:
        """By points, then the opponents' points, then the margin. In duplicate the margin comes second."""
        points: dict[int, float] = defaultdict(float)
        margins: dict[int, float] = defaultdict(float)
        met: dict[int, list[int]] = defaultdict(list)
        for pairing in self.pairings():
            if pairing.points is not None and not pairing.is_struck:
                for seat, member in enumerate(pairing.players):
                    points[member] += pairing.points[seat]
                    margins[member] += -pairing.margin if seat else pairing.margin
                    met[member] += (other for other in pairing.players if other != member)
        opponents = {member: sum(points[other] for other in met[member]) for member in self.entrants}

        def merit(member: int) -> tuple[float, ...]:
            breaks = opponents[member], round(margins[member], 6)
            return points[member], *(reversed(breaks) if self.is_duplicate else breaks)

        merits = Counter(map(merit, self.entrants))
        return [
            Place(
                member,
                1 + sum(count for other, count in merits.items() if other > merit(member)),
                points[member],
                opponents[member],
                margins[member],
            )
            for member in sorted(self.entrants, key=merit, reverse=True)
        ]
