"""Finding puzzles in self-play. The same seed finds the same puzzles."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from random import Random

from cassino import bots
from cassino.bots import analysis
from cassino.coach.advice.comparison import played_out
from cassino.coach.puzzles.puzzle import GRADES, Puzzle
from cassino.coach.review.habits import LESSONS, habit_of
from cassino.core.cards.move import Move
from cassino.core.game.game import Game
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.switches import Rules

# The tables that take turns: every preset, with the default rules for half of the hands.
_OTHER_TABLES = [*((name, 2) for name in PRESETS if name != "strict"), ("strict", 4), ("strict", 3)]
TABLES = [table for other in _OTHER_TABLES for table in (("strict", 2), other)]

FEWEST_MOVES, MOST_MOVES = 3, 16
MOST_LOOSE_CARDS = 9
PLAY_EFFORT = 20
SCREEN_DEALS = 60
CONFIRM_DEALS = 400
PROOF_DEALS = 6000
EXACT_GAP = 2.0  # the points by which the best move must lead, in a solved ending
DEEP_GAP = 1.0  # and elsewhere, after taking off SURE standard errors
SURE = 3
PANEL = ("novice", "novice", "regular")
PANEL_TRIES = 12
LEAST_FOUND = {"easy": 0.7, "medium": 0.3, "hard": 0.0}  # by grade: the share of the panel that finds it

# The largest share of a set that one kind of puzzle may have.
GRADE_SHARE = 0.4
THEME_SHARE = 1.15 / len(LESSONS)
EXACT_SHARE = 0.5
DEEP_SHARE = 0.6
PATIENCE = 40  # hands with no find, after which any kind will do: some rules have few of the themes


def mine(
    seed: int, wanted: int, report: Callable[[int], object] = int, tables: Sequence[tuple[str, int]] = TABLES
) -> list[Puzzle]:
    """A mixed set of puzzles, easiest first. `report` is told how many have been found."""
    found: list[Puzzle] = []
    kinds: Counter[object] = Counter()

    def has_room(*shares: tuple[object, float]) -> bool:
        return barren > PATIENCE or all(kinds[kind] < share * wanted for kind, share in shares)

    barren = 0
    for number in count():
        barren += 1
        for position in _positions(seed, number, *tables[number % len(tables)]):
            view = position.view(position.turn)
            solved = analysis.solve(view)
            if not has_room((True, EXACT_SHARE) if solved else (False, DEEP_SHARE)):
                continue
            rating = solved or _screened(view, seed)
            if rating is None or (solved and rating.loss(rating.moves[1]) < EXACT_GAP):
                continue
            grade, lure = _tried_by_panel(view, rating.best, seed)
            theme = habit_of(view, lure or rating.moves[1], rating.best)
            if not has_room((grade, GRADE_SHARE), (theme, THEME_SHARE)):
                continue
            proof = solved or analysis.evaluate(view, seed=seed + 2, effort=PROOF_DEALS)
            if proof.best != rating.best or not (solved or _leads_clearly(proof, SURE)):
                continue
            losses = {move: round(proof.loss(move), 1) for move in proof.moves}
            line = tuple(play.move for play in played_out(view, proof.best).history) if solved else ()
            found.append(Puzzle(position, losses, line, theme, grade))
            kinds.update([bool(solved), grade, theme])
            report(len(found))
            barren = 0
            break  # one from a hand, so that no two are alike
        if len(found) == wanted:
            break
    return sorted(found, key=place_in_course)


def place_in_course(puzzle: Puzzle) -> tuple[int, bool, int]:
    """Within a grade, the default rules come first, and fewer moves before more."""
    return GRADES.index(puzzle.grade), puzzle.position.rules != Rules(), len(puzzle.losses)


def _positions(seed: int, number: int, preset: str, players: int) -> Iterator[Position]:
    """The positions of one hand of self-play that offer a real choice, in a random order."""
    game = Game(Rules.preset(preset), players, f"puzzles {seed} {number}", hands=1)
    bot = bots.create("regular", seed=seed, effort=PLAY_EFFORT)
    while not game.is_over:
        game.play(bot.choose(game.view(game.turn)))
    positions = list(game.hands[0].positions)
    Random(f"{seed} {number}").shuffle(positions)
    for position in positions:
        moves = len([*islice(position.legal_moves(), MOST_MOVES + 1)])
        if FEWEST_MOVES <= moves <= MOST_MOVES and len(position.table) <= MOST_LOOSE_CARDS:
            yield position


def _screened(view: View, seed: int) -> analysis.Evaluation | None:
    """A rating of the moves, if two quick searches suggest that one stands out."""
    if not _leads_clearly(analysis.evaluate(view, seed=seed, effort=SCREEN_DEALS), 0):
        return None
    rating = analysis.evaluate(view, seed=seed + 1, effort=CONFIRM_DEALS)
    return rating if _leads_clearly(rating, 1) else None


def _leads_clearly(rating: analysis.Evaluation, errors: float) -> bool:
    return all(rating.loss(move) - errors * rating.error(move) >= DEEP_GAP for move in rating.moves[1:])


def _tried_by_panel(view: View, best: Move, seed: int) -> tuple[str, Move | None]:
    """The grade, from how often weak players find the move; and the wrong move that tempts them most."""
    panel = (
        bots.create(PANEL[each % len(PANEL)], seed=seed + each, effort=PLAY_EFFORT)
        for each in range(PANEL_TRIES)
    )
    choices = Counter(bot.choose(view) for bot in panel)
    share = choices.pop(best, 0) / PANEL_TRIES
    grade = next(grade for grade in GRADES if share >= LEAST_FOUND[grade])
    return grade, choices.most_common(1)[0][0] if choices else None
