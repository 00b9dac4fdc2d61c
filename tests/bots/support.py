"""Positions from real play, and their twins with the hidden cards moved."""

from dataclasses import replace

from cassino import Game, Position, bots
from cassino.core.game.hand import Hand


def games_in_play(rules, players=2, seed=0, bot="strong", **terms):
    """The same game, before each move of one hand."""
    game, player = Game(rules, players, seed, hands=1, **terms), bots.create(bot, seed=seed, effort=8)
    while not game.is_over:
        yield game
        game.play(player.choose(game.view(game.turn)))


def with_hidden_cards_moved(position, seat, rng):
    data = position.to_json()
    hidden = [card for other, hand in enumerate(data["hands"]) if other != seat for card in hand]
    hidden += data["stock"]
    rng.shuffle(hidden)
    hands = [
        hand if other == seat else [hidden.pop() for _ in hand] for other, hand in enumerate(data["hands"])
    ]
    return Position.from_json(data | {"hands": hands, "stock": hidden}, position.rules)


def view_with_history(position, history):
    return replace(position.view(position.turn), history=history)


def after_moves(position, *moves):
    """The next player's view, with these moves as its history."""
    hand = Hand(position)
    for move in moves:
        hand.replay_line(f"{hand.position.turn}: {move}")
    return view_with_history(hand.position, hand.history)


def unused_cards(position):
    held = {card for hand in position.hands for card in hand}
    return [card for card in position.view(0).unseen if card not in held]
