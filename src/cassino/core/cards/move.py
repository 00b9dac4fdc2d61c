"""A move, and a build on the table."""

from functools import lru_cache
from typing import Any, NamedTuple

from cassino.core.cards.notation import parse_move
from cassino.core.cards.pack import build_values, cards_of, named
from cassino.core.errors import UnreadableMove
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import quoted


class Move(NamedTuple):
    """One turn. `str(move)` is its canonical text, and `Move.parse` reads one as people type it."""

    verb: str  # "trail", "capture" or "build"
    played: int  # mask of the hand cards
    taken: int = 0  # mask of the loose cards and builds used
    value: int = 0  # the value that a build announces

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Reads a move, or raises `UnreadableMove`."""
        if not isinstance(text, str):
            raise UnreadableMove("unreadable_move", text=quoted(text))
        return cls(*parse_move(text))

    @property
    def cards(self) -> tuple[str, ...]:
        """The hand cards played: one, unless several take a build."""
        return cards_of(self.played)

    @property
    def loose(self) -> tuple[str, ...]:
        """The loose cards taken or built with."""
        return cards_of(self.taken)

    @property
    def builds(self) -> tuple[int, ...]:
        """The values of the builds taken or extended."""
        return build_values(self.taken)

    def __str__(self) -> str:
        return _notation(self)

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


@lru_cache(maxsize=1 << 12)
def _notation(move: Move) -> str:
    verb = {"trail": "trails", "capture": "takes"}.get(move.verb, f"builds {move.value} with")
    return " ".join(["+".join(move.cards), verb, *move.loose, *(f"[{value}]" for value in move.builds)])


class Build(NamedTuple):
    """Cards on the table that only their announced value takes."""

    value: int
    mask: int
    owner: int
    multiple: bool

    @property
    def cards(self) -> tuple[str, ...]:
        return cards_of(self.mask)

    def to_json(self) -> dict[str, Any]:
        return {"value": self.value, "cards": [*self.cards], "owner": self.owner, "multiple": self.multiple}

    def __repr__(self) -> str:
        return f"[{self.value}: {' '.join(self.cards)} @{self.owner}]"


def as_move(move: Move | str) -> Move:
    return move if isinstance(move, Move) else Move.parse(move)


def in_words(items: int) -> tuple[str | Phrase, ...]:
    """The cards and builds of a mask, as a value for a phrase."""
    return *named(cards_of(items)), *(Phrase("play.the_build", value=value) for value in build_values(items))
