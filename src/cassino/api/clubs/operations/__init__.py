"""The operations on clubs. A server adds them to its routes."""

from cassino.api.registry import Operation, operations_of


def club_operations() -> list[Operation]:
    return [
        each for name in ("members", "games", "tournaments") for each in operations_of(f"{__name__}.{name}")
    ]
