"""The figures of a match, and of one bot in a round robin."""

import dataclasses
from dataclasses import dataclass
from typing import Any

from cassino.arena.results.deal import Forfeit, Timing
from cassino.arena.results.statistics import Estimate
from cassino.core.game.terms import Terms


@dataclass(frozen=True)
class MatchFigures:
    names: tuple[str, str]
    terms: Terms
    seed: int
    deals: int
    margin: Estimate
    win_rate: Estimate
    wins: int
    draws: int
    losses: int
    times: tuple[Timing, Timing]
    forfeits: tuple[Forfeit, ...]


@dataclass(frozen=True)
class Standing:
    """One bot against all the others."""

    name: str
    margin: Estimate
    win_rate: Estimate
    time: Timing
    forfeits: int

    def to_json(self) -> dict[str, Any]:
        estimates = {"margin": self.margin.to_json(), "win_rate": self.win_rate.to_json()}
        return dataclasses.asdict(self) | estimates
