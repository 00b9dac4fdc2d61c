"""Cards, moves and points as the coach says them."""

from cassino.core.cards.move import Move, in_words
from cassino.core.cards.pack import BIG_CASSINO, LITTLE_CASSINO, RANKS, bits_of, rank_mask
from cassino.i18n.phrases import Phrase


def kinds(cards: int) -> tuple[object, ...]:
    """Cards by rank, such as "fours", or by name where a rank has only one of them."""
    words: list[object] = []
    for rank, letter in enumerate(RANKS, 1):
        same = cards & rank_mask(rank)
        words += [Phrase(f"coach.ranks.{letter}")] if same.bit_count() > 1 else in_words(same)
    return tuple(words)


def prize_names(cards: int) -> tuple[object, ...]:
    """Cards that score, the cassinos first and by name."""
    cassinos = {BIG_CASSINO: Phrase("coach.big_cassino"), LITTLE_CASSINO: Phrase("coach.little_cassino")}
    others = [card for card in bits_of(cards) if card not in cassinos]
    return *(name for card, name in cassinos.items() if cards & card), *in_words(sum(others))


def move_in_words(move: Move) -> Phrase:
    """A move with no player named, such as "Take 3♥ and 4♣ with 7♠"."""
    is_raise = move.verb == "build" and any(value != move.value for value in move.builds)
    kind = "raise" if is_raise else move.verb
    return Phrase(
        f"coach.move.{kind}", card=in_words(move.played), cards=in_words(move.taken), value=move.value
    )


def tenths(points: float) -> float:
    return round(points, 1) + 0.0  # adding zero turns -0.0 into 0.0
