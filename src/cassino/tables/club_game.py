"""What a table knows of the club that opened it."""

from typing import NamedTuple

from cassino.core.hand.shuffle import new_secret, sha256


class ClubGame(NamedTuple):
    club: str
    deals: str | None = None  # The secret that fixes a duplicate round's deals at all its tables.
    is_sealed: bool = False  # Others are still playing those deals.
    deadline: float | None = None  # Of the tournament's round.

    def secret_for(self, hand_index: int) -> str:
        return sha256(f"{self.deals}:{hand_index}") if self.deals else new_secret()
