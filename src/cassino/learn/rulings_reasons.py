"""Why a legal move is legal, in words about its own cards."""

from cassino.core.cards.move import Move, in_words
from cassino.core.cards.pack import ALL_CARDS, RANK, build_bit, build_values, cards_of, pretty
from cassino.core.hand.position import Position
from cassino.core.referee.groups import count_groups
from cassino.core.referee.sums import split_into_groups
from cassino.core.rules.values import values_for
from cassino.i18n.phrases import Phrase


def why_legal(position: Position, move: Move) -> Phrase:
    if move.verb == "trail":
        return Phrase(f"ruling.trail.{position.rules.must_capture}", card=in_words(move.played))
    return _why_capture(position, move) if move.verb == "capture" else _why_build(position, move)


def _why_capture(position: Position, move: Move) -> Phrase:
    card, values = in_words(move.played), values_for(position.rules)
    if move.played not in RANK:
        return Phrase("ruling.several_cards", sum=_sum(move.played), value=move.builds[0])
    for value in values.in_hand[move.played]:
        if count_groups(move.taken, value, values.high_ace) and not _only_by_clearing(position, move, value):
            if move.taken.bit_count() == 1:
                return Phrase("ruling.pair", card=card, cards=in_words(move.taken), value=value)
            groups = _groups(move.taken, value, values.high_ace)
            key = "ruling.capture_groups" if len(groups) > 1 else "ruling.capture"
            return Phrase(key, card=card, groups=groups, value=value)
    key = "ruling.clearing" if values.in_hand[move.played] else "ruling.court"
    return Phrase(key, card=card, cards=in_words(move.taken))


def _only_by_clearing(position: Position, move: Move, value: int) -> bool:
    """Whether a build is summed that no sum may hold."""
    summed = move.taken & ~build_bit(value)
    return bool(summed & ~position.view(position.turn).situation().summable())


def _why_build(position: Position, move: Move) -> Phrase:
    values = values_for(position.rules)
    held = [card for card in position.hands[position.turn] if card not in move.cards]
    backers = [card for card in cards_of(values.backers[move.value]) if card in held]
    # A raised build and the played card are in one group, whatever else is gathered in.
    raised = move.taken & ~ALL_CARDS & ~build_bit(move.value)
    groups = _groups(move.taken | move.played, move.value, values.high_ace, raised and raised | move.played)
    if not backers:
        key = "ruling.build_groups.on_partner" if len(groups) > 1 else "ruling.build.on_partner"
        return Phrase(key, groups=groups, value=move.value)
    key = "ruling.build_groups" if len(groups) > 1 else "ruling.build"
    return Phrase(key, groups=groups, value=move.value, card=pretty(backers[0]))


def _groups(items: int, value: int, high_ace: bool, together: int = 0) -> tuple[Phrase | str, ...]:
    return tuple(map(_sum, split_into_groups(items, value, high_ace, together)))


def _sum(items: int) -> Phrase | str:
    """Items joined by plus signs, builds first."""
    cards = [" + ".join(map(pretty, cards_of(items)))] if items & ALL_CARDS else []
    terms: list[Phrase | str] = [
        *(Phrase("play.the_build", value=value) for value in build_values(items)),
        *cards,
    ]
    total = terms[0]
    for term in terms[1:]:
        total = Phrase("ruling.plus", first=total, second=term)
    return total
