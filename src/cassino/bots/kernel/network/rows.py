"""The rows of the network's first layer: a block for each kind of fact that `features.py` can note."""

from cassino.bots.kernel.layout import TRAIT_COUNT, VALUES

MEANING = 1  # raise it when a row comes to mean something else, so that older weights are refused

BLOCKS: list[int] = []


def _block(count: int) -> int:
    """Reserves rows for one kind of fact, and returns the first."""
    BLOCKS.append(count)
    return sum(BLOCKS) - count


PLAYS_LEFT = _block(53)
HAND_COUNTS = _block(5 * 5)
UNSEEN = _block(13 * 5)
UNSEEN_CASSINOS = _block(4)
UNSEEN_SPADES = _block(14)
IN_HAND = _block(27)
ON_TABLE = _block(27)
TABLE_SIZE = _block(9)
HELD = _block(VALUES * 2 * 4)
HELD_USE = _block(2 * 2 * 2 * 13)
OPEN = _block(VALUES * 2 * 4)
OPEN_RISK = _block(2 * 17)
RISK = _block(3 * 12)
PRIZE_RISK = _block(3 * 12)
PRIZE_HOPE = _block(3)
SWEEP = _block(2 * 5)
BUILD_VALUE = _block(4 * VALUES)
BUILD_RACE = _block(4 * 2 * 4 * 3)
BUILD_DANGER = _block(4 * 13)
BUILD_SIZE = _block(4 * 4 * 8)
BUILD_POINTS = _block(4 * 4 * 5)
BUILD_SPADES = _block(4 * 4 * 4)
CARD_LEAD = _block(4 * 27)
SPADE_LEAD = _block(4 * 15)
LAST_CAPTURE = _block(3 * 3)
TRAIT = sum(BLOCKS)  # a row for each trait of the rules, which a file of weights knows by name
INPUTS = TRAIT + TRAIT_COUNT
