"""What one mirrored deal between two bots came to."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Forfeit:
    """A game that `bot` lost by its own fault. `code` is "crashed", "timeout", "illegal" or "protocol"."""

    bot: str
    opponent: str
    deal: int
    game: int
    code: str
    messages: dict[str, str]

    def message(self, lang: str = "en") -> str:
        return self.messages.get(lang, self.messages["en"])

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        fields = dataclasses.asdict(self)
        del fields["messages"]
        return fields | {"message": self.message(lang)}


@dataclass(frozen=True)
class Timing:
    """Mean wall and CPU seconds a move, and the longest move. `cpu` is None for a program that tells none."""

    moves: int = 0
    wall: float = 0.0
    cpu: float | None = 0.0
    longest: float = 0.0

    @classmethod
    def pooled(cls, parts: Iterable[Self]) -> Self:
        timed = [part for part in parts if part.moves]
        if not timed:
            return cls()
        moves = sum(part.moves for part in timed)
        cpu = [part.cpu * part.moves for part in timed if part.cpu is not None]
        return cls(
            moves,
            sum(part.wall * part.moves for part in timed) / moves,
            sum(cpu) / moves if len(cpu) == len(timed) else None,
            max(part.longest for part in timed),
        )


@dataclass(frozen=True)
class DealResult:
    """Both games of a deal, for the first bot of `pair`: its lead in `points` over all their `hands`."""

    pair: tuple[int, int]
    deal: int
    points: float
    hands: int
    wins: int
    losses: int
    times: tuple[Timing, Timing]
    forfeits: tuple[Forfeit, ...]

    @property
    def share(self) -> float:
        """The part of the two games that it won, a draw counting half."""
        return (2 + self.wins - self.losses) / 4

    def swapped(self) -> "DealResult":
        """The same deal for the other bot."""
        (first, second), (own, other) = self.pair, self.times
        return DealResult(
            (second, first),
            self.deal,
            -self.points,
            self.hands,
            self.losses,
            self.wins,
            (other, own),
            self.forfeits,
        )
