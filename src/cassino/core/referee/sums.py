"""The arithmetic of a legal move, as a player would say it aloud."""

from cassino.core.cards.move import Move
from cassino.core.cards.pack import bits_of, build_bit, build_values
from cassino.core.referee.groups import count_groups, selections, total_of
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import values_for


def sums_in(move: Move, rules: Rules) -> list[list[int]]:
    """The terms of each group that adds up, the played card's first. A card or build alone is no sum."""
    values = values_for(rules)
    played, taken = move.played, move.taken
    if move.verb == "build":
        raised = sum(build_bit(old) for old in build_values(taken) if old != move.value)
        groups = split_into_groups(played | taken, move.value, values.high_ace, played | raised)
    elif played.bit_count() > 1:
        groups = [played]
    else:
        fitting = (v for v in values.in_hand[played] if taken and count_groups(taken, v, values.high_ace))
        value = next(fitting, 0)
        groups = split_into_groups(taken, value, values.high_ace) if value else []
    return [
        [total_of(item) for item in (*bits_of(group & played), *bits_of(group & ~played))]
        for group in groups
        if group.bit_count() > 1
    ]


def split_into_groups(items: int, value: int, high_ace: bool, together: int = 0) -> list[int]:
    """Items that make whole groups, as those groups. The first holds all of `together`."""
    groups = []
    while items:
        together = together or 1 << items.bit_length() - 1
        group = next(
            together | more
            for more in selections(items ^ together, together, value, high_ace)
            if not (rest := items ^ together ^ more) or count_groups(rest, value, high_ace)
        )
        groups.append(group)
        items, together = items ^ group, 0
    return groups
