"""A bot in ten lines. Run this file, or: cassino arena examples/my_bot.py:Hoarder greedy"""

from cassino import Move, View, arena


class Hoarder:
    def choose(self, view: View) -> Move:
        """Take the most cards; failing that, build with the most; failing that, trail."""
        return max(
            view.legal_moves(), key=lambda move: (move.verb == "capture", len(move.loose + move.builds))
        )


if __name__ == "__main__":
    print(arena.match(Hoarder, "greedy", deals=30))
