"""Tables set out for the tests."""

from cassino.core.cards.pack import PACK

OPPONENT = ["4D", "JH", "KS", "JD"]


def position(hand, table="", builds=(), opponent=OPPONENT, stock=("QC", "QD", "QH", "QS")):
    return {
        "hands": [hand.split(), list(opponent)],
        "table": table.split(),
        "builds": list(builds),
        "stock": list(stock),
    }


def build(value, cards, owner, multiple=False):
    return {"value": value, "cards": cards.split(), "owner": owner, "multiple": multiple}


def busy(players):
    """Loose cards, and a single and a multiple build, with seat 0 to play."""
    hands = ["2S 8C TD KH", "4D 9H KS JD", "2H 6C TS QS", "2C 6D TH QD"]
    return {
        "hands": [hand.split() for hand in hands[:players]],
        "table": ["QH", "4H", "6S", "2D", "JC"],
        "builds": [build(8, "3S 5H", 0), build(9, "4C 5D 9C", 1, multiple=True)],
        "stock": ["7C", "AD", "3C", "3D"],
    }


def crowded(loose):
    hand = ["2S", "8C", "TD", "KH"]
    table = [card for card in PACK if card not in hand + OPPONENT][:loose]
    return position(" ".join(hand), " ".join(table), stock=())
