"""Positions and hands for the coach's tests."""

import random
from functools import cache
from pathlib import Path

from cassino import Game, Position, Rules, bots
from cassino.coach.advice import comparison, imagining, outlook, weighing
from cassino.coach.puzzles.answers import answer
from cassino.coach.puzzles.codes import read_code
from cassino.coach.puzzles.shelf import entries_of
from cassino.core.cards.notation import parse_cards, parse_table
from cassino.core.cards.pack import PACK
from cassino.core.game.hand import Hand
from cassino.core.rules.presets import PRESETS

RECORDS = Path(__file__).with_name("records")


def whole_pack(hand, table, gone="", rules=None, players=2, **fields):
    """Seat 0 is to play. `gone` is in its pile; the cards not named fill the other hands and the stock."""
    loose, builds = parse_table(table)
    hand, gone = parse_cards(hand), parse_cards(gone)
    named = {*hand, *gone, *loose, *(card for build in builds for card in build["cards"])}
    rest = [card for card in PACK if card not in named]
    hands = [hand, *([rest.pop() for _ in hand] for _ in range(players - 1))]
    captured = [gone, *[[]] * (players - 1)]
    data = {"hands": hands, "table": loose, "builds": builds, "stock": rest, "captured": captured}
    return Position.from_json(data | fields, rules)


def ending(hands, table, rules=None, **fields):
    """The last cards of a two-player hand, with the rest of the pack shared evenly between the piles."""
    loose, builds = parse_table(table)
    hands = [parse_cards(hand) for hand in hands]
    named = {*hands[0], *hands[1], *loose, *(card for build in builds for card in build["cards"])}
    rest = sorted((card for card in PACK if card not in named), key=lambda card: card[1])
    data = {"hands": hands, "table": loose, "builds": builds, "captured": [rest[::2], rest[1::2]]}
    return Position.from_json(data | {"last_capturer": 1} | fields, rules)


def forget():
    """Empties what the coach remembers of views, so that it must think again."""
    for module in (comparison, imagining, outlook, weighing):
        for each in vars(module).values():
            getattr(each, "cache_clear", int)()


def big_cassino_at_stake():
    """Take 10♦ now, or the opponent's ten will: `TS takes TD` is right and `5H takes 5C` loses points."""
    return ending(["TS 5H", "TH KC"], "TD 5C")


@cache
def puzzles():
    return [read_code(entry.code) for preset in PRESETS for entry in entries_of(preset).values()]


@cache
def several_move_ending():
    """A puzzle in which the solver has a second choice to make, and the moves that lead to it."""
    for puzzle in (each for each in puzzles() if each.is_exact):
        first = answer(puzzle, None)
        if first.resumes_after and not answer(puzzle, None, first.line[: first.resumes_after]).resumes_after:
            return puzzle, first.line[: first.resumes_after]
    raise AssertionError("found none")


def best_margin(position, seat, low=-99, high=99):
    """Plain alpha-beta through the referee, for two players."""
    if position.is_over:
        points = [score.total for score in position.scores()]
        return (points[seat] - points[1 - seat]) * (-1 if position.rules.ending == "lowest" else 1)
    for move in position.legal_moves():
        margin = best_margin(position.play(move), seat, low, high)
        low, high = (max(low, margin), high) if position.turn == seat else (low, min(high, margin))
        if low >= high:
            break
    return low if position.turn == seat else high


def finished_game(position, *moves):
    """A one-hand game: these moves, and then `builder` for everyone."""
    game, bot = Game.from_position(position), bots.create("builder", seed=1)
    for move in moves:
        game.play(move)
    while not game.is_over:
        game.play(bot.choose(game.view(game.turn)))
    return game


def game_in_play(rules=None, players=2, seed=1, moves=10):
    game, bot = Game(rules or Rules(), players, seed), bots.create("builder", seed=seed)
    for _ in range(moves):
        game.play(bot.choose(game.view(game.turn)))
    return game


def with_hidden_cards_swapped(game, seat, seed=1):
    """The same public story from another deal: cards that the seat has not seen change places."""
    hand, rng = game.hands[-1], random.Random(seed)
    position = hand.position
    hidden = [*position.stock, *(c for n, cards in enumerate(position.hands) if n != seat for c in cards)]
    for _ in range(2000):
        swap = {}
        for _ in range(3):
            first, second = rng.sample([card for card in hidden if card not in swap], 2)
            swap |= {first: second, second: first}
        data = hand.start.to_json()
        data["hands"] = [[swap.get(card, card) for card in cards] for cards in data["hands"]]
        data["stock"] = [swap.get(card, card) for card in data["stock"]]
        try:
            twin = Hand.replay(Position.from_json(data, position.rules), hand.log)
        except ValueError:  # the story could not have happened with those cards
            continue
        if twin.position.hands != position.hands:
            return twin
    raise AssertionError("found no other deal that fits")
