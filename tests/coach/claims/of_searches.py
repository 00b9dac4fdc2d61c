"""What the sentences mean that rest on a search: comparisons, costs and verdicts.

A solved ending is solved again through the referee. A chance is a forecast of the true hidden cards, played
on by `strong`. A cost is searched again, in other deals.
"""

import math
from functools import cache, lru_cache
from statistics import fmean, stdev

from cassino import bots
from cassino.bots import analysis
from cassino.coach.wording import move_in_words
from cassino.core.cards.pack import cards_of
from cassino.core.rules.awards import side_tallies
from cassino.core.rules.scoring import count_hand
from cassino.i18n.phrases import Phrase
from tests.coach.claims.scene import Forecast, forecast, means, moves_of, named, pile_of, side_of

DEALS = 200
SEED = 777
ABOUT = 1.0  # points by which "about" may be out, beyond the second search's own error
MUCH = 1.5
SMALL = 1.0
ERRORS = 4
GAME = 20  # points


def margin(position, seat):
    points = [score.total for score in position.scores()]
    own = points.pop(side_of(position, seat))
    return (own - fmean(points)) * (-1 if position.rules.ending == "lowest" else 1)


@lru_cache(maxsize=50_000)
def minimax(position, seat):
    if position.is_over:
        return margin(position, seat)
    choose = max if position.turn == seat else min
    return choose(minimax(position.play(move), seat) for move in moves_of(position))


def finishes(position, seat, perfect):
    """The ends of every line of play, or of every perfect one."""
    if position.is_over:
        return {position}
    following = [position.play(move) for move in moves_of(position)]
    following = [each for each in following if not perfect or minimax(each, seat) == minimax(position, seat)]
    return set().union(*(finishes(each, seat, perfect) for each in following))


def shares(scene, end, stake):
    """What each side got of a stake: its points, or whether it got it."""
    sides = range(len(end.sides))
    key = stake.key.removeprefix("coach.stake.") if isinstance(stake, Phrase) else ""
    if key == "game":
        return [side in scene.winners(end) for side in sides]
    if key == "leftovers":
        return [end.last_capturer in end.sides[side] for side in sides]
    if cards := named(stake):
        return [cards <= pile_of(end, side) and scene.scores(*cards, side) for side in sides]
    return [dict(score.items).get(key, 0) for score in end.scores()]


def played_on(scene, move):
    hand, bot = scene.hand.copy(), bots.create("strong", seed=1)
    hand.play(move)
    while not hand.position.is_over:
        hand.play(bot.choose(scene.board.view(hand, hand.position.turn)))
    return hand.position


def both_moves(scene, other):
    assert other in (
        Phrase("coach.other.best"),
        Phrase("coach.other.move", move=move_in_words(scene.against)),
    )
    return scene.move, scene.against


def outcomes(scene, stake, other, is_own):
    for move in both_moves(scene, other):
        got = shares(scene, played_on(scene, move), stake or Phrase("coach.stake.game"))
        own = got.pop(scene.side)
        yield own if is_own else sum(got)


def declare_comparisons(who):
    @means(f"real.{who}", f"real.{who}_game")
    def _(scene, stake, here, there, other):
        return map(forecast, (here, there), outcomes(scene, stake, other, who == "own"))

    @means(f"real.{who}_points")
    def _(scene, stake, here, there, other):
        actual = outcomes(scene, stake, other, who == "own")
        return (
            Forecast(float(stated), got, False) for stated, got in zip((here, there), actual, strict=True)
        )


declare_comparisons("own")
declare_comparisons("theirs")


@means("real.solved", "real.solved_points")
def _(scene, stake, here, there, other):
    def fate(end, each):
        own, theirs = (shares(scene, end, each)[side] for side in (scene.side, 1 - scene.side))
        if here.key == "coach.fate.score":
            return Phrase(here.key, own=own, theirs=theirs)
        return Phrase("coach.fate." + [["nobody", "opponent"], ["own", "both"]][bool(own)][bool(theirs)])

    for move, stated in zip(both_moves(scene, other), (here, there), strict=True):
        start = scene.before.play(move)
        if analysis.is_for_game(scene.view):  # perfect play then keeps the best result of the game
            ends = game_finishes(scene, start)
        else:
            ends = finishes(start, scene.seat, perfect=True)
        yield any(all(fate(end, each) == stated for each in stake) for end in ends)


def game_finishes(scene, start):
    @cache
    def result(position):
        if position.is_over:
            winners = scene.winners(position)
            return 1 if scene.side in winners else -bool(winners)
        choose = max if position.turn == scene.seat else min
        return choose(result(position.play(move)) for move in moves_of(position))

    return {end for end in finishes(start, scene.seat, perfect=False) if result(end) == result(start)}


@means("real.spread")
def _(scene):
    view = scene.view
    foresight, sides = analysis.foresee(view, DEALS, seed=SEED), [[side] for side in range(len(view.sides))]

    def leads(future):
        last = None if future.last_capturer is None else future.last_capturer % len(sides)
        tallies = side_tallies(sides, future.piles, future.sweeps, last)
        found = {}
        for side, score in enumerate(count_hand(view.rules, tallies, view.began, future.piles).scores):
            items = dict(score.items)
            aces = [card for card in cards_of(future.piles[side]) if card[0] == "A"]
            each_ace = items.pop("aces", 0) / max(len(aces), 1)
            for name, points in [*items.items(), *((ace, each_ace) for ace in aces)]:
                found[name] = found.get(name, 0) + points * (
                    1 if side == scene.side else -1 / (len(sides) - 1)
                )
        return found

    worse, better = ([*map(leads, foresight.futures(move))] for move in (scene.move, scene.against))
    goal = -1 if view.rules.ending == "lowest" else 1
    for name in set().union(*worse, *better):
        gains = [goal * (b.get(name, 0) - w.get(name, 0)) for b, w in zip(better, worse, strict=True)]
        yield fmean(gains) < SMALL + ERRORS * stdev(gains) / math.sqrt(DEALS)


@lru_cache(maxsize=4)
def searched_again(view, *moves):
    return analysis.evaluate(
        view, seed=SEED, effort=DEALS, include=moves, for_game=analysis.is_for_game(view)
    )


def is_about(scene, stated, slack=ABOUT):
    """Whether the move is about so many points behind the one that it is compared with."""
    again = searched_again(scene.view, scene.move, scene.against)
    gap = again.margin(scene.against) - again.margin(scene.move)
    yield abs(gap - stated) <= slack + ERRORS * again.error(scene.move, scene.against)
    yield Forecast(stated, gap, False)


def exact_losses(scene):
    margins = {move: minimax(scene.before.play(move), scene.seat) for move in moves_of(scene.before)}
    return {move: max(margins.values()) - each for move, each in margins.items()}


@means("standing.worse", "summary.loss", "puzzle.wrong")
def _(scene, points):
    return is_about(scene, float(points))


@means("standing.worse_for_game", "summary.game_loss")
def _(scene, percent):
    return is_about(scene, percent * GAME / 100, 2 * ABOUT)


@means("puzzle.right")
def _(scene, points):
    return is_about(scene.with_move(scene.against, scene.move), float(points))


@means("standing.best", "standing.best_for_game", "standing.level", "summary.best", "summary.fine")
def _(scene):
    again = searched_again(scene.view, scene.move)
    return again.loss(scene.move) < MUCH + ERRORS * again.error(scene.move)


@means("standing.exact")
def _(scene):
    return exact_losses(scene)[scene.move] == 0


@means("summary.exact_loss", "puzzle.wrong_exact")
def _(scene, points, count=None):
    return exact_losses(scene)[scene.move] == float(points)


@means("puzzle.right_exact")
def _(scene, points):
    losses = exact_losses(scene)
    return losses.pop(scene.move) == 0 and min(losses.values()) == float(points)
