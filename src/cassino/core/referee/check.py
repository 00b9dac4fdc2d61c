"""The one check of a move: silent if it is legal, and otherwise the reason."""

from cassino.core.cards.move import Build, Move, in_words
from cassino.core.cards.pack import ALL_CARDS, bits_of, build_values
from cassino.core.errors import IllegalMove
from cassino.core.referee.check_build import check_build
from cassino.core.referee.check_capture import check_capture, check_several_cards
from cassino.core.referee.duties import check_duty, spare_cards
from cassino.core.referee.groups import high_sums, sums_of
from cassino.core.referee.legal import move_families, moves_of
from cassino.core.referee.situation import Situation
from cassino.i18n.text import quoted


def check(situation: Situation, move: Move) -> None:
    """Raises `IllegalMove` unless the move is legal. Any move that the refusal suggests is legal."""
    verb, played, taken, value = move
    if not played or (value and verb != "build") or verb not in ("trail", "capture", "build"):
        raise IllegalMove("unreadable_move", text=quoted(tuple(move)))
    if absent := played & ~situation.hand:
        raise IllegalMove("not_in_hand", cards=in_words(absent))
    if absent := taken & ALL_CARDS & ~situation.table:
        _refuse_absent(situation, absent)
    builds = _builds_used(situation, taken) if taken > ALL_CARDS else []
    if played & played - 1:
        check_several_cards(situation, move, builds)
    elif verb == "capture":
        check_capture(situation, played, taken)
    elif verb == "build":
        check_build(situation, move, builds)
    else:
        _check_trail(situation, played, taken)
    check_duty(situation, taken)


def _refuse_absent(situation: Situation, absent: int) -> None:
    for build in situation.builds:
        if absent & build.mask:
            raise IllegalMove("card_in_build", cards=in_words(absent & build.mask), value=build.value)
    raise IllegalMove("not_on_table", cards=in_words(absent))


def _builds_used(situation: Situation, taken: int) -> list[Build]:
    on_table = {build.value: build for build in situation.builds}
    try:
        return [on_table[value] for value in build_values(taken)]
    except KeyError as absent:
        raise IllegalMove("no_such_build", value=absent.args[0]) from None


def _check_trail(situation: Situation, card: int, taken: int) -> None:
    if taken:
        raise IllegalMove("trail_takes_nothing", card=in_words(card), cards=in_words(taken))
    forced = situation.rules.must_capture
    if situation.equal_to(card) if forced == "pairs" else forced != "off":
        others = bits_of(situation.hand ^ card) if forced == "any" else []
        for capturer in (card, *others):
            # One that has no legal capture is held back by a build, which is then the reason.
            if _adds_up_to_any(situation, capturer) and (target := _least_capture(situation, capturer)):
                raise IllegalMove("must_capture", card=in_words(capturer), cards=in_words(target))
    if situation.builds and (guarded := situation.guarded()):
        if situation.rules.build_duty != "none":
            raise IllegalMove("guarding_build", card=in_words(card), value=guarded[0])
        spare_cards(situation, card, 0)


def _adds_up_to_any(situation: Situation, card: int) -> bool:
    """Whether a hand card pairs or adds up to anything on the table."""
    values = situation.values
    if not card & values.valued:
        return bool(situation.equal_to(card))
    summable = situation.summable()
    sums = sums_of(summable) | (high_sums(summable) if values.high_ace else 0)
    return bool(values.value_sets[card] & (sums | sum(1 << build.value for build in situation.builds)))


def _least_capture(situation: Situation, card: int) -> int:
    """What one of the card's simplest legal captures takes, or 0."""
    families = (each for each in move_families(situation) if each[:2] == ("capture", card))
    firsts = (next(moves_of(family), None) for family in families)
    return min((move.taken for move in firsts if move), key=int.bit_count, default=0)
