"""Cards, moves, chances and points as the coach says them."""

from functools import reduce

from cassino.bots.kernel.layout import GAME_WORTH
from cassino.core.cards.move import Move, in_words
from cassino.core.cards.pack import BIG_CASSINO, LITTLE_CASSINO, RANKS, bits_of, rank_mask
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase


def kinds(cards: int, among: int) -> tuple[object, ...]:
    """Cards by name, or by rank, such as "fours", where they are all of their rank `among` some cards."""
    words: list[object] = []
    for rank, letter in enumerate(RANKS, 1):
        same = cards & rank_mask(rank)
        is_whole = same.bit_count() > 1 and same == among & rank_mask(rank)
        words += [Phrase(f"coach.ranks.{letter}")] if is_whole else in_words(same)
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


def in_sequence(*sentences: Phrase) -> Phrase:
    """Whole sentences, one after another."""
    return reduce(lambda first, second: Phrase("coach.sentences", first=first, second=second), sentences)


def sampled(chance: float) -> Phrase:
    """To the nearest 5%. A sample never shows that something is certain, so its ends are left open."""
    percent = 5 * round(20 * chance)
    if 0 < percent < 100:
        return Phrase("coach.chance.about", percent=percent)
    return Phrase("coach.chance.high" if percent else "coach.chance.low")


def chance_in_words(view: View, chance: float) -> Phrase:
    """A chance that turns on the hidden hands. It is 0% or 100% only where counting tells them."""
    others = [count for seat, count in enumerate(view.hand_counts) if seat != view.seat]
    if len(view.unseen) in others:
        return Phrase("coach.chance.known", percent=round(100 * chance))
    return sampled(chance)


def share_of_game(loss: float) -> int:
    """A loss in a rating for the game, as percentage points of the chance to win it."""
    return min(round(100 * loss / GAME_WORTH), 100)


def tenths(points: float) -> float:
    return round(points, 1) + 0.0  # adding zero turns -0.0 into 0.0
