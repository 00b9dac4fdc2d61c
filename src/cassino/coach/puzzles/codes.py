"""A puzzle as a line of text that fits in an address, with a letter for each card.

Its fields are parted by dots: the rules, which a set's file leaves out; the id; the rating; the idea;
whether it is exact; the position's numbers, heaps of cards and builds; and the moves. Browsers keep these.
"""

import re
from collections.abc import Iterable
from random import Random
from string import ascii_letters

from cassino.coach.advice.ideas import LESSONS
from cassino.coach.puzzles.puzzle import Puzzle
from cassino.core.cards.move import Move
from cassino.core.cards.pack import PACK, build_bit, mask_of
from cassino.core.errors import CassinoError
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import sha256
from cassino.core.rules.switches import Rules, spelled

LONGEST = 1000
_LETTERS = dict(zip(PACK, ascii_letters, strict=True))
_CARDS = dict(zip(ascii_letters, PACK, strict=True))
_BUILD = re.compile(r"(\d+)([a-zA-Z]+)(\d)")
_MOVE = re.compile(r"([a-zA-Z]+)(?:-([a-zA-Z]*)((?:_\d\d?)*)(?:-(\d\d?))?)?")


def code_of(puzzle: Puzzle) -> str:
    rules = puzzle.start.rules
    changes = (f"{switch}-{spelled(value)}" for switch, value in rules.changes().items())
    return f"{'~'.join([rules.name, *changes])}.{line_of(puzzle)}"


def line_of(puzzle: Puzzle) -> str:
    """Of the stock it names only what the lead-in draws."""
    start = puzzle.start
    last = start.players if start.last_capturer is None else start.last_capturer
    numbers = [start.dealer, start.turn, int(start.partnerships), last, len(start.stock), *start.sweeps]
    drawn = start.stock[: len(start.stock) - len(puzzle.hand.position.stock)]
    heaps = [start.table, start.covered, drawn, *start.hands, *start.captured]
    fields = [
        "-".join(map(str, numbers)),
        "-".join(map(_spelled, heaps)),
        "-".join(f"{build.value}{_spelled(build.cards)}{build.owner}" for build in start.builds),
        "~".join(map(_spelled_move, (*puzzle.lead_in, puzzle.best, puzzle.lure))),
    ]
    name = puzzle.id or sha256(start.rules.name + "".join(fields))[:8]
    return ".".join([name, str(puzzle.rating), puzzle.idea or "", "x" * puzzle.is_exact, *fields])


def read_code(code: str) -> Puzzle:
    """Raises `CassinoError` for anything that is not a puzzle's code."""
    try:
        return _read(code[:LONGEST])
    except (ValueError, KeyError):  # the referee's refusals too
        raise CassinoError("no_such_puzzle") from None


def _read(code: str) -> Puzzle:
    rules, name, rating, idea, exact, numbers, heaps, builds, moves = code.split(".")
    preset, *changes = rules.split("~")
    switches = dict(change.split("-") for change in changes)
    start = _position(Rules.preset(preset, **switches), numbers, heaps, builds)
    *lead_in, best, lure = map(_move, moves.split("~"))
    if idea not in ("", *LESSONS) or not re.fullmatch(r"\w{8}", name) or not re.fullmatch(r"\d{1,4}", rating):
        raise ValueError(code)
    puzzle = Puzzle(start, tuple(lead_in), best, lure, bool(exact), idea or None, int(rating), name)
    for move in best, lure:
        puzzle.view.check(move)
    return puzzle


def _position(rules: Rules, numbers: str, heaps: str, builds: str) -> Position:
    dealer, turn, partnerships, last, stock_count, *sweeps = map(int, numbers.split("-"))
    table, covered, drawn, *by_seat = map(_cards, heaps.split("-"))
    players = len(sweeps)
    rest = [card for card in PACK if _LETTERS[card] not in heaps + builds]
    Random(heaps).shuffle(rest)
    data = {
        "hands": by_seat[:players],
        "captured": by_seat[players:],
        "table": table,
        "covered": covered,
        "stock": [*drawn, *rest][:stock_count],
        "builds": [
            {"value": int(value), "cards": _cards(cards), "owner": int(owner)}
            for value, cards, owner in _BUILD.findall(builds)
        ],
        "last_capturer": None if last == players else last,
    }
    seats = {"dealer": dealer, "turn": turn, "partnerships": bool(partnerships), "sweeps": sweeps}
    return Position.from_json(data | seats, rules)


def _spelled(cards: Iterable[str]) -> str:
    return "".join(_LETTERS[card] for card in cards)


def _cards(letters: str) -> list[str]:
    return [_CARDS[letter] for letter in letters]


def _spelled_move(move: Move) -> str:
    used = _spelled(move.loose) + "".join(f"_{value}" for value in move.builds)
    return "-".join(filter(None, [_spelled(move.cards), used, str(move.value or "")]))


def _move(text: str) -> Move:
    if not (parts := _MOVE.fullmatch(text)):
        raise ValueError(text)
    played, loose, builds, value = parts.groups("")
    taken = mask_of(_cards(loose)) | sum({build_bit(int(each)) for each in builds.split("_")[1:]})
    verb = "build" if value else "capture" if taken else "trail"
    return Move(verb, mask_of(_cards(played)), taken, int(value or 0))
