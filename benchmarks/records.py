"""What it costs to read or refuse a record that was made to be slow, against an ordinary one of its size.

Each figure is CPU time for `Record.parse`, as a ratio from one run. `--size` is in bytes.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle

from cassino import Game, IllegalMove, InvalidRecord, Position, Record, Rules
from cassino.core.cards.pack import PACK

HAND = ["KS", "QS", "3S", "2S"]
CROWD = [card for card in PACK if card not in (*HAND, "KH")]
TWO_PLAYERS = "Cassino record 2\nRules: {rules}\nPlayers: 2\nHands: 999999\n"


def ordinary(size: int) -> str:
    game, rng = Game(Rules.preset("strict"), seed=1, hands=size // 1700), random.Random(1)
    while not game.is_over:
        game.play(rng.choice(list(game.position.legal_moves())))
    return str(game.record())


def filled(head: str, pieces: Iterator[str], size: int) -> str:
    parts, length = [head], len(head)
    while (length := length + len((piece := next(pieces)).encode())) < size - 5:
        parts.append(piece)
    return "".join(parts) + "\nEnd\n"


def undone(moves: list[str], table: list[str], size: int, rules: str = "casual") -> str:
    """The moves, each taken back at once, over and over."""
    position = json.dumps({"hands": [HAND, ["KH"]], "table": table})
    head = f"{TWO_PLAYERS.format(rules=rules)}Hand 1\nPosition: {position}\n"
    return filled(head, (f"Seat 0: {move}\nSeat 0: undo\n" for move in cycle(moves)), size)


def large_captures(count: int) -> list[str]:
    """Legal, and each of other ranks, so that no answer is remembered."""
    position = Position.from_json({"hands": [HAND, []], "table": CROWD}, Rules.preset("casual"))
    rng, found = random.Random(1), list[str]()
    while len(found) < count:
        with suppress(IllegalMove):
            found.append(str(position.check(f"KS takes {' '.join(rng.sample(CROWD, rng.randint(20, 36)))}")))
    return found


def slow_records(size: int) -> dict[str, str]:
    plain = TWO_PLAYERS.format(rules="strict")
    over = '{"hands":[[],[]],"table":[]}'
    spade_sums = "K takes 4S 9S 5S 8S 6S 7S"
    return {
        "loose words, crowded table": undone([spade_sums], CROWD, size),
        "ranks alone, crowded table": undone(["K takes both kings"], CROWD, size),
        "loose words, small table": undone(["take the 6 and 7", "trail the queen"], ["6H", "7D"], size),
        "many senses": undone(["拿" * 8 + "KS takes 6H 7D"], ["6H", "7D"], size),
        "Chinese, in full": undone(["黑桃K吃红桃6方块7"], ["6H", "7D"], size),
        "large captures": undone(large_captures(min(size // 150, 1500)), CROWD, size),
        "undo after undo": undone(["KS trails"], [], size),
        "hands that are over": filled(
            plain, (f"Hand {n}\nPosition: {over}\nScore: 0 0\n" for n in range(1, size)), size
        ),
        "carriage returns": filled(plain, cycle("\r"), size),
        "comments": filled(plain, cycle(["#\n"]), size),
        "junk": filled(plain, cycle(["a\n"]), size),
    }


def read(text: str) -> tuple[float, str]:
    start = time.process_time()
    try:
        Record.parse(text)
    except InvalidRecord as refusal:
        return time.process_time() - start, f"refused: {str(refusal)[:50]}"
    return time.process_time() - start, "read"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=900_000)
    usual = ordinary(parser.parse_args().size)
    seconds, outcome = read(usual)
    print(f"ordinary, {len(usual):,} bytes: {seconds:.2f} s, {outcome}")
    for name, text in slow_records(len(usual)).items():
        spent, outcome = read(text)
        print(f"{name:28} {spent / seconds:5.2f} times (at most 3)  {outcome}")


if __name__ == "__main__":
    main()
