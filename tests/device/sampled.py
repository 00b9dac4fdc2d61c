"""Seeded play and advice. This file is run as it is both here and on the device."""

from cassino import Game, Rules, bots
from cassino.api import registry
from cassino.coach.advice.hints import hints
from cassino.coach.review.hand import Review
from cassino.core.rules.presets import PRESETS


def played(preset, players):
    game = Game(Rules.preset(preset), players, seed=preset, target=8)
    seats = [bots.create(level, seed=1, effort=12) for level in ("expert", "regular", "strong", "novice")]
    lines = [(str(line.move), line.margin) for line in bots.analyse(game.view(0), effort=40)]
    while not game.is_over:
        game.play(seats[game.turn].choose(game.view(game.turn)))
    return game, lines


def everything():
    found = {"routes": [each.path for each in registry.operations()]}
    for number, preset in enumerate(PRESETS):
        game, lines = played(preset, (2, 4, 2, 3)[number % 4])
        found[preset] = [str(game.record()), lines]
    review = Review(played("strict", 2)[0].record(), 1)
    found["hints"] = [hint.to_json("zh") for hint in hints(review.view(10, 0))]
    found["review"] = [review.move(index).to_json("en") for index in (3, 30, 44)]
    found["luck"] = review.balance(0, [0, 0]).luck
    return found
