"""Seeded random rules, positions and games."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from cassino import Game, InvalidPosition, Position, Rules
from cassino.core.cards.notation import parse_cards, parse_table
from cassino.core.cards.pack import PACK
from cassino.core.rules.switches import SWITCHES
from tests.core.slow_referee import rank


def set_up(hand, table="", rules=None, others=("",), **fields):
    """A position from text, with seat 0 to play."""
    loose, builds = parse_table(table)
    hands = [parse_cards(cards) for cards in (hand, *others)]
    return Position.from_json({"hands": hands, "table": loose, "builds": builds, **fields}, rules)


def random_rules(rng):
    """Any allowed rules under which a game to a target ends."""
    switches = {switch: rng.choice(values) for switch, values in SWITCHES.items()}
    switches["sweep_limit"] = rng.choice(["none", "none", "0", "3", "10"])
    switches["ace_points"] = rng.choice(["usual", "1", "3"])
    if switches["high_cards"] != "none":
        switches["courts"] = "valued"
    return Rules.preset("strict", **switches)


def random_position(rng, rules):
    """A small position, rich in low cards and builds, that play need not be able to reach."""
    pack = sorted(
        PACK, key=lambda card: rng.random() * (0.25 if card[0] == "A" else 1 + PACK.index(card) / 30)
    )
    pack = rng.sample(pack[:36], 36)
    players = rng.choice([2, 3, 4, 4])
    data = {
        "hands": [[pack.pop() for _ in range(rng.randint(1, 4))] for _ in range(players)],
        "table": [pack.pop() for _ in range(rng.randint(0, 5))],
        "builds": [],
        "turn": rng.randrange(players),
        "partnerships": players == 4 and rng.random() < 0.8,
    }
    wanted = rng.randint(0, 3)
    for _ in range(60):
        if len(data["builds"]) == wanted:
            break
        cards = rng.sample(pack, rng.randint(2, 3))
        total = sum(PACK.index(card) // 4 + 1 for card in cards)
        value = rng.choice([total, total, total // 2, 14, 1, total + 13])
        builds = [*data["builds"], {"value": value, "cards": cards, "owner": rng.randrange(players)}]
        try:
            Position.from_json(data | {"builds": builds}, rules)
        except InvalidPosition:
            continue
        data["builds"] = builds
    return Position.from_json(data, rules)


def high_card_position(rng):
    """Aces, twos and the cassinos everywhere, under rules that let them count high."""
    rules = replace(random_rules(rng), courts="valued", high_cards="either")
    low = rng.sample(["AS", "AH", "AD", "AC", "2H", "2D", "2C", "KH", "8S", "6H", "TH", "7D", "9C"], 13)
    hand = [*rng.sample(["2S", "TD"], rng.randint(1, 2)), *low[:2]]
    data = {"hands": [hand, ["QS"]], "table": low[6 : rng.randint(6, 11)], "builds": []}
    for cards in (low[2:4], low[4:6]):
        total = sum(map(rank, cards))
        build = {"value": rng.choice([total, total, total + 13]), "cards": cards, "owner": rng.randrange(2)}
        with suppress(InvalidPosition):
            data = Position.from_json(data | {"builds": [*data["builds"], build]}, rules).to_json()
    return Position.from_json(data, rules)


def random_move(rng, position):
    return rng.choice(list(islice(position.legal_moves(), 200)))


def played_game(seed=1, rules=None, players=2, **terms):
    rng = random.Random(seed)
    game = Game(rules, players, seed, **terms)
    while not game.is_over:
        game.play(random_move(rng, game.position))
    return game
