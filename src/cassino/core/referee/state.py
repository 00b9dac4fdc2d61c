"""The whole state of a hand, and how a legal move changes it."""

from typing import NamedTuple

from cassino.core.cards.move import Build, Move
from cassino.core.cards.pack import ALL_CARDS
from cassino.core.referee.groups import is_multiple
from cassino.core.referee.situation import Situation
from cassino.core.rules.awards import Tally, side_tallies
from cassino.core.rules.dealing import DEALT_AT_A_TIME, HAND_SIZE
from cassino.core.rules.endings import ScoreSoFar, sweeps_are_closed
from cassino.core.rules.scoring import Count, count_early, count_hand
from cassino.core.rules.seating import partner_of, sides_of
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import values_of


class State(NamedTuple):
    """A position as masks. The stock is single cards, top first; builds are by rising value."""

    rules: Rules
    partnerships: bool
    dealer: int
    turn: int
    hands: tuple[int, ...]
    table: int
    builds: tuple[Build, ...]
    stock: tuple[int, ...]
    captured: tuple[int, ...]
    sweeps: tuple[int, ...]
    last_capturer: int | None
    covered: int = 0  # under the opening, out of play until the leftovers go
    began: ScoreSoFar | None = None
    counted_out: bool = False  # the game was won in mid-hand


_new = tuple.__new__  # skips the argument handling of a named tuple
_blank = object.__new__  # skips `__init__`


def situation_of(state: State) -> Situation:
    rules, partnerships, _, seat, hands, table, builds = state[:7]
    partner, partner_hand = None, 0
    if partnerships and (partner := partner_of(seat, True)) is not None and rules.backing == "partner":
        partner_hand = hands[partner]
    hand = 0 if state.counted_out else hands[seat]
    return Situation(
        rules, values_of(rules.courts, rules.high_cards), seat, partner, hand, table, builds, partner_hand
    )


def next_situation(before: Situation, state: State) -> Situation:
    """`situation_of` a later state of the same hand, carrying over what the rules settle."""
    if before.partner is not None or state.counted_out:
        return situation_of(state)
    situation = _blank(Situation)
    situation.rules, _, _, seat, hands, situation.table, situation.builds = state[:7]
    situation.values, situation.seat, situation.hand = before.values, seat, hands[seat]
    situation.partner, situation.partner_hand = None, 0
    return situation


def after(state: State, move: Move) -> State:
    """The state after a move that the referee has allowed."""
    # A slice is a plain tuple, which unpacks several times faster than a named one.
    rules, pairs, dealer, seat, hands, table, builds, stock, piles, sweeps, last, covered, began = state[:13]
    verb, played, taken, value = move[:]
    hand = hands[seat] ^ played
    if verb == "trail":
        table |= played
    else:
        table &= ~taken
        gathered = played | taken & ALL_CARDS
        if taken > ALL_CARDS:
            staying = []
            for build in builds:
                if taken >> 52 + build.value & 1:
                    gathered |= build.mask
                else:
                    staying.append(build)
            builds = tuple(staying)
        if verb == "build":
            made = _new(Build, (value, gathered, seat, is_multiple(gathered, value)))
            builds = tuple(sorted((*builds, made))) if builds else (made,)
        else:
            piles, last = _with(piles, seat, piles[seat] | gathered), seat
            if not table and not builds and _sweep_scores(state, played):
                sweeps = _with(sweeps, seat, sweeps[seat] + 1)
    if rules.refill == "draw":
        while stock and hand.bit_count() < HAND_SIZE:
            hand |= stock[0]
            stock = stock[1:]
    if len(hands) == 2:
        turn, hands = 1 - seat, ((hands[0], hand) if seat else (hand, hands[1]))
    else:
        turn, hands = (seat + 1) % len(hands), _with(hands, seat, hand)
    state = _new(
        State,
        (rules, pairs, dealer, turn, hands, table, builds, stock, piles, sweeps, last, covered, began, False),
    )
    return state if hands[turn] and not (began and verb == "capture") else settled(state)


def settled(state: State) -> State:
    """Stops at a count-out. Skips seats with no cards; when all have none, deals again or ends the hand."""
    if state.began and (state.stock or any(state.hands)) and _early_count(state):
        return state._replace(counted_out=True)
    players = len(state.hands)
    for step in range(players):
        turn = (state.turn + step) % players
        if state.hands[turn]:
            return state._replace(turn=turn)
    if state.stock:
        return _dealt_again(state)
    if state.last_capturer is None or state.rules.leftovers == "unscored":
        return state
    leftovers = state.table | state.covered | sum(build.mask for build in state.builds)
    captured = _with(state.captured, state.last_capturer, state.captured[state.last_capturer] | leftovers)
    return state._replace(table=0, builds=(), covered=0, captured=captured)


def count_of(state: State) -> Count:
    """The count of what has been captured so far."""
    if state.counted_out and (count := _early_count(state)):
        return count
    sides = sides_of(len(state.hands), state.partnerships)
    piles = [sum(state.captured[seat] for seat in side) for side in sides] if state.began else None
    count = count_hand(state.rules, _tallies(state), state.began, piles)
    return count._replace(verdict=None) if count.verdict and any(state.hands) else count


def _early_count(state: State) -> Count | None:
    return count_early(state.rules, _tallies(state), state.began)


def _tallies(state: State) -> list[Tally]:
    sides = sides_of(len(state.hands), state.partnerships)
    return side_tallies(sides, state.captured, state.sweeps, state.last_capturer)


def _dealt_again(state: State) -> State:
    players = len(state.hands)
    hands = [0] * players
    dealt = HAND_SIZE * players
    for index, card in enumerate(state.stock[:dealt]):
        hands[(state.dealer + 1 + index // DEALT_AT_A_TIME) % players] |= card
    return state._replace(hands=tuple(hands), stock=state.stock[dealt:], turn=(state.dealer + 1) % players)


def _sweep_scores(before: State, played: int) -> bool:
    setting = before.rules.sweeps
    if setting == "none" or (setting == "final_play" and before.stock):
        return False
    if sweeps_are_closed(before.rules, before.began.totals if before.began else ()):
        return False
    if setting == "final_play":
        return sum(before.hands) == played
    return setting == "every" or bool(before.stock)


def _with(per_seat: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    changed = [*per_seat]
    changed[seat] = value
    return (*changed,)
