"""Legal moves that differ only in which further items they use."""

from collections.abc import Iterable

# A family of moves: the verb, the hand cards, the items that all of them use, the announced value, and
# each selection of further items.
Family = tuple[str, int, int, int, Iterable[int]]

NOTHING_MORE = (0,)
