"""Duplicate: every table has the same deals, so you are measured against those who held your cards."""

from collections.abc import Sequence


def margins_over_the_field(tables: Sequence[Sequence[float]]) -> list[float]:
    """From each table's margins for its first seat, hand by hand, how much better it did than the others.

    A table that stopped early has fewer hands. A hand that no other table finished counts as it stands.
    """

    def over_the_field(table: int, hand: int) -> float:
        field = [other[hand] for index, other in enumerate(tables) if index != table and hand < len(other)]
        return tables[table][hand] - (sum(field) / len(field) if field else 0)

    return [sum(over_the_field(table, hand) for hand in range(len(own))) for table, own in enumerate(tables)]
