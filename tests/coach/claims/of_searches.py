"""What the sentences mean that rest on a search: comparisons, costs and verdicts.

A solved ending is solved again through the referee. A chance is a forecast of the true hidden cards, played
on by `strong`. A cost is searched again, in other deals.
"""

from functools import cache, lru_cache
from operator import not_
from statistics import fmean

from cassino import bots
from cassino.bots import analysis
from cassino.i18n.phrases import Phrase
from tests.coach.claims.scene import Forecast, forecast, means, moves_of, named, pile_of, side_of

DEALS = 128
SEED = 777
ABOUT = 1.0  # points by which "about" may be out, beyond the second search's own error
MUCH = 1.5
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
    if cards := named(stake):
        return [cards <= pile_of(end, side) and scene.scores(*cards, side) for side in sides]
    return [dict(score.items).get(key, 0) for score in end.scores()]


@lru_cache(maxsize=8)
def played_on(start, move):
    hand, bot = start.copy(), bots.create("strong", seed=1)
    hand.play(move)
    while not hand.position.is_over:
        hand.play(bot.choose(hand.position.view(hand.position.turn, hand.history[-hand.position.players :])))
    return hand.position


def share(scene, end, stake, is_own):
    got = shares(scene, end, stake)
    own = got.pop(scene.side)
    return own if is_own else sum(got)


def outcomes(scene, stake, is_own):
    return [share(scene, played_on(scene.hand, move), stake, is_own) for move in (scene.move, scene.against)]


def perfect_finishes(scene, move):
    start = scene.before.play(move)
    if analysis.is_for_game(scene.view):  # perfect play then keeps the best result of the game
        return game_finishes(scene, start)
    return finishes(start, scene.seat, perfect=True)


def declare_comparisons(who):
    is_own = who == "own"

    def can_end(scene, move, stakes, test):
        ends = perfect_finishes(scene, move)
        return any(all(test(share(scene, end, stake, is_own)) for stake in stakes) for end in ends)

    @means(f"real.{who}", f"real.{who}_game")
    def _(scene, here, there, stake=Phrase("coach.stake.game")):  # noqa: B008
        return map(forecast, (here, there), outcomes(scene, stake, is_own))

    @means(f"real.{who}_points")
    def _(scene, stake, here, there):
        actual = outcomes(scene, stake, is_own)
        return (
            Forecast(float(stated), got, False) for stated, got in zip((here, there), actual, strict=True)
        )

    @means(f"real.solved_{who}_here")
    def gets_here(scene, stake):
        return can_end(scene, scene.move, stake, bool) and can_end(scene, scene.against, stake, not_)

    @means(f"real.solved_{who}_there")
    def _(scene, stake):
        return gets_here(scene.with_move(scene.against, scene.move), stake)

    @means(f"real.solved_{who}_points")
    def _(scene, stake, here, there):
        yield can_end(scene, scene.move, [stake], lambda points: points == float(here))
        yield can_end(scene, scene.against, [stake], lambda points: points == float(there))


declare_comparisons("own")
declare_comparisons("theirs")


def game_finishes(scene, start):
    @cache
    def result(position):
        if position.is_over:
            winners = scene.winners(position)
            return 1 if scene.side in winners else -bool(winners)
        choose = max if position.turn == scene.seat else min
        return choose(result(position.play(move)) for move in moves_of(position))

    return {end for end in finishes(start, scene.seat, perfect=False) if result(end) == result(start)}


@lru_cache(maxsize=4)
def _searched(view, *moves):
    return analysis.evaluate(
        view, seed=SEED, effort=DEALS, include=moves, for_game=analysis.is_for_game(view)
    )


def searched_again(view, *moves):
    usual = _searched(view)
    return usual if {*moves} <= {*usual.moves} else _searched(view, *moves)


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
def _(scene, points, count=None):
    return is_about(scene, float(points))


@means("standing.worse_for_game", "summary.game_loss")
def _(scene, percent):
    return is_about(scene, percent * GAME / 100, 2 * ABOUT)


@means("puzzle.right")
def _(scene, points, count=None):
    return is_about(scene.with_move(scene.against, scene.move), float(points))


@means(
    "standing.best",
    "standing.best_for_game",
    "standing.level",
    "summary.best",
    "summary.fine",
    "lead.no_idea",
)
def _(scene):
    again = searched_again(scene.view, scene.move)
    return again.loss(scene.move) < MUCH + ERRORS * again.error(scene.move)


@means("lead.close")
def _(scene):
    again = searched_again(scene.view, scene.move)
    return all(again.loss(move) < ABOUT + ERRORS * again.error(move) for move in again.moves)


@means("standing.exact")
def _(scene):
    return exact_losses(scene)[scene.move] == 0


@means("summary.exact_loss", "puzzle.wrong_exact")
def _(scene, points, count=None):
    return exact_losses(scene)[scene.move] == float(points)


@means("puzzle.right_exact")
def _(scene, points, count):
    losses = exact_losses(scene)
    return losses[scene.move] == 0 and losses[scene.against] == float(points)
