"""How many hands duplicate saves in telling `strong` from `regular`.

Each deal is played at several tables of `regular` players, and by `strong` from each seat against `regular`.
Its margin is scored as it stands, and over the field as a tournament scores it.
"""

import argparse
import math
import statistics

from cassino import Game, bots
from cassino.clubs.tournaments.duplicate import margins_over_the_field

SURE = 1.96  # Standard errors: 95%.


def margin(deal, table, levels):
    game = Game(seed=deal, hands=1)
    players = [bots.create(level, seed=100 * deal + 2 * table + seat) for seat, level in enumerate(levels)]
    while not game.is_over:
        game.play(players[game.turn].choose(game.view(game.turn)))
    return game.totals[0] - game.totals[1]


def describe(label, scores, edge):
    spread = statistics.stdev(scores)
    print(f"{label:22} deviation {spread:.2f} a hand: {math.ceil((SURE * spread / edge) ** 2)} hands")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=150)
    deals = parser.parse_args().deals
    bots.warm_up()
    scores = {others: [] for others in (0, 1, 3, 7)}
    for deal in range(deals):
        field = [[margin(deal, table, ["regular"] * 2)] for table in range(max(scores))]
        for seat, levels in enumerate((["strong", "regular"], ["regular", "strong"])):
            own = [margin(deal, max(scores) + seat, levels)]
            for others, found in scores.items():
                found.append((-1) ** seat * margins_over_the_field([own, *field[:others]])[0])
    edge = statistics.mean(scores[0])
    print(f"strong leads by {edge:.2f} a hand, over {deals} deals. To be 95% sure of that:")
    for others, found in scores.items():
        describe(f"duplicate, {others + 1} tables" if others else "plain", found, edge)


if __name__ == "__main__":
    main()
