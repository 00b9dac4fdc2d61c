"""Has the coach speak about scenes from self-play, and checks every sentence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from cassino import Game, Rules, bots
from cassino.bots import analysis
from cassino.coach.advice.hints import hints
from cassino.coach.advice.reading import read_table
from cassino.coach.advice.reasons import explain
from cassino.coach.puzzles.answers import answer
from cassino.coach.review.hand import Review
from cassino.core.game.hand import Hand
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.seating import SEATINGS
from tests.coach.claims import of_moves, of_searches  # noqa: F401
from tests.coach.claims.of_ideas import is_the_cause
from tests.coach.claims.of_readings import is_the_referees_refusal
from tests.coach.claims.scene import MEANINGS, Forecast, Scene

TABLES = [(Rules.preset(name), *seating) for name in PRESETS for seating in SEATINGS]
MOVES_EXPLAINED = 8
OTHERS_READ = 8  # at one moment in so many, the table is also read for a seat that may be waiting
MOST_WORDS = 35
_FIGURE = re.compile(r"\d+(?![\d♠♥♦♣])")


def self_play(rules, players, partnerships, seed, level="regular", lengths=(1, 2, 9, 9)):
    """The last hand of a game, where pots, sweep limits and the ending tell; or any other."""
    random = Random(seed)
    game, bot = Game(rules, players, seed, partnerships=partnerships), bots.create(level, seed=1)
    hands = random.choice(lengths) if game.terms.rules.ending != "dominican" else max(lengths)
    while not game.is_over and sum(hand.position.is_over for hand in game.hands) < hands:
        game.play(bot.choose(game.position.view(game.turn, game.hands[-1].history[-players:])))
    record = game.record()
    return Review(record, sum(hand.position.is_over for hand in record.hands))


def scene_at(review, index, seat=None):
    board, hand = review.record.scoreboards[review.number - 1], review.hand.earlier(index)
    return Scene(board, hand, hand.position.turn if seat is None else seat)


def scene_of(position):
    terms = Terms(position.rules, position.players, position.partnerships, hands=1)
    return Scene(Scoreboard.blank(terms), Hand(position), position.turn)


class Audit:
    def __init__(self):
        self.checked = Counter()
        self.false = []
        self.forecasts = defaultdict(list)

    def check(self, scene, phrase):
        """Raises KeyError for a kind of sentence that has no meaning."""
        assert not phrase.text("zh").isascii()
        if phrase.key.startswith("error."):
            key, found = "refusal", is_the_referees_refusal(scene, phrase)
        else:
            key, found = phrase.key, MEANINGS[phrase.key](scene, **phrase.values)
        self.checked[key] += 1
        self.note(scene, phrase, key, found)

    def note(self, scene, phrase, key, found):
        found = list(found) if isinstance(found, Iterator) else [found]
        self.forecasts[key] += [each for each in found if isinstance(each, Forecast)]
        if not all(found):
            moves = f"{scene.move} against {scene.against}"
            self.false.append(f"{phrase} [{key}] {found} {moves}, {scene.board.totals}: {scene.before!r}")

    def chances(self):
        return [each for forecasts in self.forecasts.values() for each in forecasts if each.is_chance]

    def explanation(self, scene, explanation):
        for phrase in (*explanation.pros, *explanation.cons):
            self.check(scene.with_move(explanation.move, explanation.against), phrase)

    def idea(self, scene, idea):
        """`scene` has the move that it is said of, and the one that lacks it."""
        text = idea.sentence.text("en")
        figures = _FIGURE.findall(re.sub(r"the build of \d+", "", text))
        assert len(text.split()) <= MOST_WORDS, text
        assert len(figures) <= 1, text
        self.check(scene, idea.sentence)
        is_exact = analysis.solve(scene.view) is not None
        self.note(scene, idea.sentence, idea.sentence.key, is_the_cause(scene, idea, is_exact))

    def reasons(self, scene):
        for move in islice(scene.view.legal_moves(), MOVES_EXPLAINED):
            self.explanation(scene, explain(scene.view, move))

    def reading(self, scene):
        for notes in read_table(scene.view).values():
            for note in notes:
                self.check(scene, note.phrase)

    def hints(self, scene):
        found = hints(scene.view)
        for hint in found:
            self.explanation(scene, hint.explanation)
            self.check(scene.with_move(hint.explanation.move, found[0].explanation.move), hint.standing)
            if hint.idea:
                self.idea(scene.with_move(hint.explanation.move, hint.explanation.against), hint.idea)
            elif hint.lead != hint.standing:
                self.check(scene.with_move(hint.explanation.move), hint.lead)

    def review(self, review, index):
        scene, move = scene_at(review, index), review.move(index)
        for explanation in filter(None, (move.played, move.better)):
            self.explanation(scene, explanation)
        self.check(scene.with_move(move.judgement.played, move.judgement.best), move.summary)
        if move.idea:
            praised = move.better or move.played
            self.idea(scene.with_move(praised.move, praised.against), move.idea)

    def puzzle(self, puzzle, move):
        given = answer(puzzle, move)
        scene = replace(scene_of(puzzle.start), hand=puzzle.hand, seat=puzzle.seat)
        scene = scene.with_move(move, given.against)
        if given.idea:
            self.idea(scene, given.idea)
        for phrase in (given.verdict, *given.reasons):
            self.check(scene, phrase)

    def hand(self, review, seed, moments, searched):
        """Reasons and readings at some moments of a hand, and hints and a review at a few."""
        random, turns = Random(seed), review.turns()
        chosen = random.sample(turns, min(max(moments, searched), len(turns)))
        for number, index in enumerate(chosen):  # at the same moments, whose deals are then imagined once
            scene = scene_at(review, index)
            self.reasons(scene)
            self.reading(scene)
            if number % OTHERS_READ == 0:
                self.reading(scene_at(review, index, random.randrange(review.hand.start.players)))
            if number < searched:
                self.hints(scene)
                self.review(review, index)
