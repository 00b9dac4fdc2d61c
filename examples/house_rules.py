"""A house rule set: the strict game, but anyone may raise a build and every sweep scores."""

from cassino import Game, IllegalMove, Position, Rules, bots

STRICT = Rules.preset("strict")
HOUSE = Rules.preset("strict", extend="anyone", sweeps="every")

opponents_eight = {"value": 8, "cards": ["3S", "5H"], "owner": 1}
layout = {"hands": [["2S", "TD"], ["8C"]], "table": [], "builds": [opponents_eight]}
for rules in (STRICT, HOUSE):
    try:
        print(f"{rules}: allows {Position.from_json(layout, rules).check('2S builds 10 with [8]')}")
    except IllegalMove as refusal:
        print(f"{rules}: {refusal}")

game = Game(HOUSE, players=3, seed=1, target=11)
bot = bots.create("builder", seed=1)
while not game.is_over:
    game.play(bot.choose(game.view(game.turn)))
print(f"Three players, {len(game.hands)} hands: {game.totals}")
