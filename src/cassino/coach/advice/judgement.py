"""How a move compares with the best, and when that is a fault."""

from dataclasses import dataclass

from cassino.core.cards.move import Move

NOISE = 2.5  # a loss within this many standard errors is never a fault
FAULTS = {"blunder": 3.0, "mistake": 1.5, "slip": 0.7}  # the least loss in points for each


@dataclass(frozen=True)
class Judgement:
    """Margins are the points by which the mover's side can expect to end the hand ahead."""

    played: Move
    best: Move
    margin: float  # after the move played
    loss: float
    error: float  # the standard error of the loss; 0 where the ending was solved
    is_exact: bool
    is_forced: bool = False
    is_for_game: bool = False  # the loss is in the chance of winning, with the game worth `GAME_WORTH`

    @property
    def verdict(self) -> str:
        """One of "forced", "best", "fine" and the `FAULTS`."""
        if self.is_forced:
            return "forced"
        if self.loss <= NOISE * self.error:
            return "fine" if self.loss else "best"
        return next((name for name, least in FAULTS.items() if self.loss >= least), "fine")

    @property
    def is_fault(self) -> bool:
        return self.verdict in FAULTS
