"""A puzzle, and the file that holds them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

from cassino.core.cards.move import Move
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import sha256
from cassino.core.hand.view import View
from cassino.core.rules.switches import Rules

PUZZLE_FILE = Path(__file__).with_name("puzzles.json")
FORMAT_VERSION = 1
GRADES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Puzzle:
    position: Position
    losses: dict[Move, float]  # every legal move, best first, with the points that it loses
    line: tuple[Move, ...]  # best play to the end of the hand, where the position was solved
    theme: str  # the habit that leads a player astray here
    grade: str

    @property
    def id(self) -> str:
        """Depends on the position alone, so that progress outlasts a new set of puzzles."""
        return sha256(self.position.rules.name + json.dumps(self.position.to_json(), sort_keys=True))[:8]

    @property
    def best(self) -> Move:
        return next(iter(self.losses))

    @property
    def is_exact(self) -> bool:
        return bool(self.line)

    @property
    def view(self) -> View:
        """All that the solver is shown, and all that the search was given."""
        return self.position.view(self.position.turn)

    def to_json(self) -> dict[str, Any]:
        return {
            "preset": self.position.rules.name,
            "grade": self.grade,
            "theme": self.theme,
            "losses": {str(move): loss for move, loss in self.losses.items()},
            "line": [str(move) for move in self.line],
            "position": self.position.to_json(),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            Position.from_json(data["position"], Rules.preset(data["preset"])),
            {Move.parse(move): loss for move, loss in data["losses"].items()},
            tuple(map(Move.parse, data["line"])),
            data["theme"],
            data["grade"],
        )


def write_puzzles(puzzles: Iterable[Puzzle], path: Path) -> None:
    lines = ",\n".join(json.dumps(puzzle.to_json(), separators=(",", ":")) for puzzle in puzzles)
    path.write_text(f'{{"version": {FORMAT_VERSION}, "puzzles": [\n{lines}\n]}}\n', encoding="utf-8")


@cache
def all_puzzles(path: Path = PUZZLE_FILE) -> dict[str, Puzzle]:
    """By id, easiest first."""
    puzzles = map(Puzzle.from_json, json.loads(path.read_text(encoding="utf-8"))["puzzles"])
    return {puzzle.id: puzzle for puzzle in puzzles}
