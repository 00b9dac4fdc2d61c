"""A move as the whole table saw it."""

from typing import Any, NamedTuple

from cassino.core.cards.move import Build, Move, in_words
from cassino.core.cards.pack import ALL_CARDS, cards_of, mask_of
from cassino.i18n.phrases import Phrase


class Play(NamedTuple):
    """One entry of a hand's public history."""

    seat: int
    move: Move
    table_mask: int  # the loose cards before the move
    builds_before: tuple[Build, ...]
    drew: int = 0  # cards drawn afterwards
    sweep: bool = False  # it cleared the table and scored for that
    dealt: bool = False  # everyone was dealt new cards afterwards
    refused: bool = False  # a build that counted on a partner in vain: nothing moved

    @property
    def table_before(self) -> tuple[str, ...]:
        return cards_of(self.table_mask)

    @property
    def cards(self) -> tuple[str, ...]:
        """Every table card taken or built with, those inside builds too."""
        used = self.move.builds
        inside = sum(build.mask for build in self.builds_before if build.value in used)
        return cards_of(self.move.taken & ALL_CARDS | inside)

    def describe(self, name: str | Phrase) -> Phrase:
        """The move in words, for a player of this name."""
        verb, played, taken, value = self.move
        if self.refused:
            key = "play.refused"
        elif self.sweep:
            key = "play.sweep"
        elif any(old != value for old in self.move.builds) and verb == "build":
            key = "play.raise"
        else:
            key = {"trail": "play.trail", "capture": "play.capture", "build": "play.build"}[verb]
        return Phrase(key, name=name, card=in_words(played), cards=in_words(taken), value=value)

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "move": str(self.move),
            "table_before": list(self.table_before),
            "builds_before": [build.to_json() for build in self.builds_before],
            "drew": self.drew,
            "sweep": self.sweep,
            "dealt": self.dealt,
            "refused": self.refused,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Play":
        return cls(
            data["seat"],
            Move.parse(data["move"]),
            mask_of(data["table_before"]),
            builds_from_json(data["builds_before"]),
            *(data[field] for field in ("drew", "sweep", "dealt", "refused")),
        )


def builds_from_json(builds: list[dict[str, Any]]) -> tuple[Build, ...]:
    """Builds that the referee wrote, taken on trust."""
    return tuple(
        Build(each["value"], mask_of(each["cards"]), each["owner"], each["multiple"]) for each in builds
    )


def was_just_refused(history: "list[Play] | tuple[Play, ...]") -> bool:
    """Whether the seat to move has already counted on its partner in vain this turn."""
    return bool(history) and history[-1].refused
