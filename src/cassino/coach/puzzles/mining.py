"""Finding puzzles in self-play. The same seed finds the same puzzles."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random

from cassino import bots
from cassino.bots import analysis
from cassino.bots.analysis import Evaluation
from cassino.coach.advice.comparison import Comparison
from cassino.coach.advice.ideas import idea_of
from cassino.coach.advice.judgement import FAULTS, NOISE
from cassino.coach.advice.weighing import distinct
from cassino.coach.puzzles.codes import code_of, read_code
from cassino.coach.puzzles.puzzle import Puzzle, grade_of, view_at
from cassino.coach.skill import chance_against
from cassino.core.cards.move import Move
from cassino.core.game.game import Game
from cassino.core.game.hand import Hand
from cassino.core.hand.view import View
from cassino.core.rules.switches import Rules

PLAYERS = (2, 2, 4, 2, 2, 3)  # at the tables of one set, in turn
FEWEST_MOVES, MOST_MOVES = 3, 16
MOST_LOOSE_CARDS = 9
APART = 6  # plays between two puzzles of one hand, so that they are not alike
SCREEN_DEALS = 12
PROOF_DEALS, PROOF_ROUNDS = 64, 5
EXACT_GAP = 2.0  # the points by which the best move must lead, in a solved ending
DEEP_GAP = 1.0  # and elsewhere, where the lead must also be clearly that of a fault
PANEL = ("novice",) * 5 + ("regular",) * 5 + ("strong",) * 2
RATINGS = range(400, 1901, 10)

# The largest share of a set that one grade, one idea, or the solved endings may have.
SHARES = {"easy": 0.35, True: 0.35}
IDEA_SHARE = 0.2
PATIENCE = 12  # hands with no find, after which any kind will do: some rules have few of the ideas

Wanted = Callable[[object], bool]  # whether a grade, an idea or (as True) a solved ending would be of use


def fill(
    rules: Rules, kept: list[Puzzle], size: int, seed: int, report: Callable[[], object] = int
) -> list[Puzzle]:
    """A mixed set of so many, those `kept` among them. `report` is called at each find."""
    found, barren = {each.id: each for each in kept}, 0

    def is_wanted(kind: object) -> bool:
        had = sum(kind in (grade_of(each.rating), each.idea, each.is_exact) for each in found.values())
        return barren > PATIENCE or kind in ("medium", "hard") or had < SHARES.get(kind, IDEA_SHARE) * size

    for number in count():
        if len(found) >= size:
            break
        barren += 1
        finds = mine_hand(rules, PLAYERS[number % len(PLAYERS)], f"{seed} {number}", is_wanted)
        for puzzle in islice(finds, size - len(found)):
            found[puzzle.id], barren = puzzle, 0
            report()
    return [*found.values()]


def self_played(rules: Rules, players: int, seed: str) -> Hand:
    """A hand by `regular`. It is shown no history, since reading that is most of its time."""
    game, bot = Game(rules, players, seed, hands=1), bots.create("regular", seed=1)
    while not game.is_over:
        game.play(bot.choose(game.position.view(game.turn)))
    return game.hands[0]


def mine_hand(rules: Rules, players: int, seed: str, is_wanted: Wanted = bool) -> Iterator[Puzzle]:
    """The puzzles of one hand of self-play, in a random order."""
    played = self_played(rules, players, f"puzzles {rules.name} {seed}")
    positions, history, used = played.positions, played.history, [-APART]
    for index in Random(seed).sample(range(len(positions)), len(positions)):
        moves = len([*islice(positions[index].legal_moves(), MOST_MOVES + 1)])
        is_plain = FEWEST_MOVES <= moves <= MOST_MOVES and len(positions[index].table) <= MOST_LOOSE_CARDS
        if not is_plain or any(abs(index - other) < APART for other in used):
            continue
        first = max(index - players + 1, 0)
        hand = Hand(positions[first])
        for play in history[first:index]:
            hand.play(play.move)
        if puzzle := _puzzle_at(hand, is_wanted):
            used.append(index)
            yield read_code(code_of(puzzle))


def _puzzle_at(hand: Hand, is_wanted: Wanted) -> Puzzle | None:
    """The cheap tests come first."""
    view = view_at(hand)
    screen = analysis.evaluate(view, effort=SCREEN_DEALS)
    best, *others = distinct(view, screen.moves)
    if not others or screen.loss(others[0]) < (EXACT_GAP if screen.exact else DEEP_GAP):
        return None
    if screen.exact and not is_wanted(True):
        return None
    rating, lure = tried_by_panel(view, best)
    proof = is_wanted(grade_of(rating)) and (screen if screen.exact else _proof(view, best, others))
    if not proof:
        return None
    lure = lure if lure in proof.moves else others[0]
    idea = idea_of(Comparison(view, best, lure, screen.exact, 96), proof.margin(best) - proof.margin(lure))
    if idea is None or not is_wanted(idea.name):
        return None
    lead_in = tuple(play.move for play in hand.history)
    return Puzzle(hand.start, lead_in, best, lure, screen.exact, idea.name, rating)


def _proof(view: View, best: Move, others: list[Move]) -> Evaluation | None:
    """The moves in fresh deals, if each other proves clearly a fault. One that has is tried no more."""
    first = weighed = analysis.evaluate(view, [best, *others], seed=1, effort=PROOF_DEALS)
    for seed in range(2, PROOF_ROUNDS + 2):
        if weighed.best != best or weighed.loss(weighed.moves[1]) < DEEP_GAP:
            return None
        doubtful = [
            m for m in weighed.moves[1:] if weighed.loss(m) - NOISE * weighed.error(m) < FAULTS["slip"]
        ]
        if not doubtful:
            return first
        weighed = analysis.evaluate(view, [best, *doubtful], seed=seed, effort=PROOF_DEALS).extended(weighed)
    return None


def tried_by_panel(view: View, best: Move) -> tuple[int, Move | None]:
    """The rating at which the levels would find the move as often as they do; and what tempts them most."""
    choices = [bots.create(level, seed=seed).choose(view) for seed, level in enumerate(PANEL)]
    wrong = Counter(move for move in choices if len(distinct(view, [best, move])) > 1)
    missed = len(PANEL) * (wrong.total() + 0.5) / (len(PANEL) + 1)  # so that none is infinite

    def surprise(rating: int) -> float:
        return abs(sum(chance_against(rating, level) for level in PANEL) - missed)

    return min(RATINGS, key=surprise), wrong.most_common(1)[0][0] if wrong else None
