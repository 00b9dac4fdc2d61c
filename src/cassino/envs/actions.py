"""The action space. A move is spelled as its hand cards, its table cards, its builds and then its verb.

Cards and builds go in rising order, so that each move has exactly one spelling.
"""

from cassino.core.cards.move import Move, as_move
from cassino.core.cards.pack import ALL_CARDS, HIGHEST_VALUE, PACK, bits_of

_VALUES = range(1, HIGHEST_VALUE + 1)
ACTION_NAMES: tuple[str, ...] = (
    *PACK,
    *(f"[{value}]" for value in _VALUES),
    "trail",
    "capture",
    *(f"build {value}" for value in _VALUES),
)
TRAIL, CAPTURE = ACTION_NAMES.index("trail"), ACTION_NAMES.index("capture")


def actions_of(move: Move | str) -> tuple[int, ...]:
    """The steps that spell a move."""
    verb, played, taken, value = as_move(move)
    return (*map(action_of, bits_of(played)), *map(action_of, bits_of(taken)), verb_action(verb, value))


def action_of(item: int) -> int:
    """The action that picks a card or a build, given as its bit."""
    return item.bit_length() - (1 if item <= ALL_CARDS else 2)


def item_of(action: int) -> int:
    return 1 << (action if action < len(PACK) else action + 1)


def verb_action(verb: str, value: int) -> int:
    return TRAIL if verb == "trail" else CAPTURE + value


def move_of(action: int, played: int, taken: int) -> Move:
    """The move that a verb's action ends."""
    if action > CAPTURE:
        return Move("build", played, taken, action - CAPTURE)
    return Move("trail" if action == TRAIL else "capture", played, taken)
