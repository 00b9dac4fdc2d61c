"""Everything that decides how a deal is played, in a form that can travel to a worker."""

import hashlib
import math
import sys
from dataclasses import dataclass, field
from pathlib import Path

from cassino.arena.fingerprint import fingerprint
from cassino.core.errors import CassinoError
from cassino.core.game.terms import Terms

DEALS = 200
MOVE_LIMIT = 5.0
START_LIMIT = 30.0
MAX_DEALS = 1_000_000
MAX_PLAYERS = 64


@dataclass(frozen=True)
class Settings:
    terms: Terms
    deals: int
    seed: int
    move_limit: float
    start_limit: float
    keep_records: bool
    # Outside bots are looked for where the caller would find them.
    folder: str = field(default_factory=lambda: str(Path.cwd()))
    import_path: tuple[str, ...] = field(default_factory=lambda: tuple(sys.path))
    installation: str = field(default_factory=fingerprint)

    def __post_init__(self) -> None:
        if not isinstance(self.deals, int) or not 1 <= self.deals <= MAX_DEALS:
            raise CassinoError("arena_number.whole", setting="deals", most=MAX_DEALS, value=str(self.deals))
        for setting, seconds in ("move limit", self.move_limit), ("start limit", self.start_limit):
            if not 0 < seconds < math.inf:
                raise CassinoError("arena_number.positive", setting=setting, value=str(seconds))

    @property
    def roots(self) -> tuple[str, ...]:
        return self.folder, *self.import_path

    def deal_seed(self, deal: int) -> int:
        return _derive(f"deal {self.seed} {deal}", size=16)

    def bot_seed(self, deal: int, seat: int) -> int:
        """The same for both games of a deal, so that the bots' luck is mirrored along with the cards."""
        return _derive(f"bot {self.seed} {deal} {seat}", size=4) >> 1


def _derive(purpose: str, size: int) -> int:
    return int.from_bytes(hashlib.sha256(purpose.encode()).digest()[:size])
