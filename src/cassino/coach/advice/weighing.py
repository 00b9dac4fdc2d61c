"""Weighing a seat's moves by search, and judging the one that it played.

A survey of every move picks the finalists, which are then checked in deals not yet used. Fresh deals matter:
the winner of a noisy survey is flattered by it, so its lead would be overstated.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from cassino.bots import analysis
from cassino.bots.analysis import Evaluation
from cassino.bots.candidates import candidates
from cassino.coach.advice.judgement import FAULTS, NOISE, Judgement
from cassino.coach.advice.outlook import kind_of
from cassino.coach.advice.reasons import is_forced
from cassino.coach.stakes import stakes_of
from cassino.core.cards.move import Move
from cassino.core.cards.pack import ALL_CARDS, SPADES, bits_of
from cassino.core.hand.view import View

# A survey is counted in playouts, so that a position with many moves takes no longer than one with few.
SURVEY_PLAYOUTS = 800
FEWEST_DEALS, MOST_DEALS = 20, 120
FINALISTS = 3
ROUND_DEALS = 80
MOST_ROUNDS = 6
HINT_ROUNDS = 4  # since someone is waiting

PRECISE = 0.3  # the standard error at which a fault's cost is known well enough
CLOSE = 0.1  # and at which two moves are
SURE = 5  # standard errors


def survey_deals(view: View) -> int:
    moves = min(len(candidates(view)), analysis.MOST_COMPARED)
    return min(max(SURVEY_PLAYOUTS // moves, FEWEST_DEALS), MOST_DEALS)


def weigh_moves(view: View, finalists: int = FINALISTS) -> Evaluation:
    """The best few moves, or every move of a solved ending."""
    survey = _survey(view)
    if survey.exact or len(survey.moves) == 1:
        return survey
    # The leader's twin stays in if it spends or wins other spades, which a survey is too rough to weigh.
    best, kind = survey.best, _kind_of_move(view, survey.best)
    twins = [
        move for move in survey.moves if _kind_of_move(view, move) == kind and _spades(move) != _spades(best)
    ]
    return _checked(view, [*distinct(view, survey.moves)[:finalists], *twins[:1]], _is_ranked, HINT_ROUNDS)


def distinct(view: View, moves: Sequence[Move]) -> list[Move]:
    """The first of each set of twins: moves that differ only in the suits of cards that do not score."""
    firsts: dict[object, Move] = {}
    for move in moves:
        firsts.setdefault(_kind_of_move(view, move), move)
    return list(firsts.values())


def for_the_hand(view: View, weighed: Evaluation, moves: Sequence[Move]) -> Evaluation:
    """The moves by the hand's margin, also where what was weighed is of the chance to win the game."""
    return analysis.evaluate(view, moves, effort=ROUND_DEALS) if analysis.is_for_game(view) else weighed


def judge(view: View, played: Move) -> Judgement:
    """How a move compares with the best, by what the seat could know."""
    weighed = survey = _survey(view, played)
    rivals = [move for move in survey.moves if move != played and _may_beat(survey, move, played)]
    if rivals and not survey.exact:
        weighed = _checked(view, [played, *rivals[:FINALISTS]], lambda so_far: _is_settled(so_far, played))
    loss = weighed.loss(played)
    return Judgement(
        played=played,
        best=weighed.best if loss else played,
        margin=for_the_hand(view, weighed, [played]).margin(played),
        loss=loss,
        error=weighed.error(played),
        is_exact=survey.exact,
        is_forced=is_forced(view),
        is_for_game=analysis.is_for_game(view),
    )


def worse_than(view: View, move: Move, least: float, checked: Evaluation | None = None) -> dict[Move, float]:
    """Moves that lose more than `least`, and than its error, with their losses, the nearest first."""
    losses: dict[Move, float] = {}
    for weighed in filter(None, (_survey(view, move), checked)):  # what was checked has the last word
        for other in weighed.moves:
            loss = weighed.margin(move) - weighed.margin(other)
            losses[other] = loss if loss > max(weighed.error(other, move), least) else 0.0
    worse = sorted((other for other in losses if losses[other]), key=losses.__getitem__)
    return {other: losses[other] for other in distinct(view, worse)}


def _survey(view: View, move: Move | None = None) -> Evaluation:
    """Of the most promising moves and, if it is not among them, this one."""
    usual = _surveyed(view)
    return usual if move is None or move in usual.moves else _surveyed(view, move)


@lru_cache(maxsize=8)
def _surveyed(view: View, *include: Move) -> Evaluation:
    for_game = analysis.is_for_game(view)
    return analysis.evaluate(view, effort=survey_deals(view), include=include, for_game=for_game)


def _kind_of_move(view: View, move: Move) -> object:
    named = sum(stake.card for stake in stakes_of(view.rules))

    def kinds(cards: int) -> tuple[object, ...]:
        return tuple(sorted((kind_of(view.rules, card), bool(card & named)) for card in bits_of(cards)))

    return move.verb, move.value, move.builds, kinds(move.played), kinds(move.taken & ALL_CARDS)


def _spades(move: Move) -> tuple[int, int]:
    return (move.played & SPADES).bit_count(), (move.taken & SPADES).bit_count()


def _is_ranked(weighed: Evaluation) -> bool:
    """Whether each other move is clearly behind the best, or too near it for more deals to matter."""
    errors = {move: weighed.error(move) for move in weighed.moves[1:]}
    return all(error <= max(CLOSE, min(PRECISE, weighed.loss(move) / SURE)) for move, error in errors.items())


def _may_beat(weighed: Evaluation, move: Move, played: Move) -> bool:
    """Whether the move could yet prove better by enough to make the one played a fault."""
    lead = weighed.margin(move) - weighed.margin(played)
    return lead + NOISE * weighed.error(move, played) >= FAULTS["slip"]


def _is_settled(weighed: Evaluation, played: Move) -> bool:
    error = weighed.error(played)
    is_clear_fault = error <= PRECISE and weighed.loss(played) - error >= max(FAULTS["slip"], NOISE * error)
    return is_clear_fault or not any(_may_beat(weighed, move, played) for move in weighed.moves)


def _checked(
    view: View, moves: Sequence[Move], is_enough: Callable[[Evaluation], bool], rounds: int = MOST_ROUNDS
) -> Evaluation:
    """Rounds of fresh deals, until they are enough or the effort is spent. More seats make a deal dearer."""
    weighed = None
    for seed in range(1, max(2, 2 * rounds // view.players) + 1):
        more = analysis.evaluate(
            view, moves, seed=seed, effort=ROUND_DEALS, for_game=analysis.is_for_game(view)
        )
        weighed = weighed.extended(more) if weighed else more
        if is_enough(weighed):
            break
    assert weighed
    return weighed
