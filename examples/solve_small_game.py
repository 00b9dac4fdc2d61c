"""CFR on a small ending in OpenSpiel. The exploitability that it prints falls toward nil."""

from open_spiel.python.algorithms import cfr, exploitability

from cassino import Position, Rules
from cassino.envs.openspiel import game_from

ending = {"hands": [["AS", "5C"], ["6D"]], "stock": ["TD"], "table": ["5H"]}
# Shuffled, these four cards are dealt anew, so neither player knows what the other holds.
game = game_from(Position.from_json(ending, Rules.preset("strict", must_capture="off")), shuffled=True)

solver = cfr.CFRPlusSolver(game)
for iteration in range(1, 5):
    solver.evaluate_and_update_policy()
    if iteration != 3:
        gain = exploitability.exploitability(game, solver.average_policy())
        print(f"After {iteration} iterations, a best response gains {gain:.4f} points")
