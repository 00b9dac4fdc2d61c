"""Ideas about the count: the races, the sweeps, the last capture, and games that the lowest score wins."""

from collections.abc import Iterator

from cassino.bots.analysis import is_for_game
from cassino.coach.advice.comparison import Comparison, Place
from cassino.coach.advice.differences import main_stake
from cassino.coach.advice.ideas.idea import LESSONS, Choice, Idea, in_cards, in_stakes
from cassino.coach.points import is_sure, piles_of, sweeps_score, wants_few
from cassino.coach.stakes import GAME, LEFTOVERS, Stake, stakes_of
from cassino.coach.wording import prize_names
from cassino.core.cards.move import in_words
from cassino.core.cards.pack import ALL_CARDS, SPADES
from cassino.core.hand.view import View
from cassino.core.rules.awards import Award, awards_of
from cassino.i18n.phrases import Phrase

LIKELIER = 0.15  # by which a move must change the chance of the last capture


def play_to_the_score(choice: Choice) -> Iterator[Idea]:
    """Where the game is won by a move that does no better in the hand."""
    stakes = stakes_of(choice.view.rules)
    if is_for_game(choice.view):
        idea = in_stakes(Phrase("idea.races.game"), GAME)
        if choice.comparison.gain(Place(stakes=stakes)).points <= 0:
            yield idea


def races(choice: Choice) -> Iterator[Idea]:
    view, better, worse = choice.view, choice.better, choice.worse
    won, instead = choice.after_better.captured, choice.after_worse.captured
    for award in (each for each in awards_of(view.rules) if each.contest):
        stake = Stake(award.name)
        if is_sure(view, award, won) and not is_sure(view, award, instead):
            yield in_stakes(Phrase("idea.races.clinch", stake=stake.name), stake)
        elif award.cards == ALL_CARDS and instead.bit_count() > won.bit_count() and _is_settled(view, award):
            others = (each for each in stakes_of(view.rules) if each != stake)
            yield in_stakes(Phrase("idea.races.settled"), *others)
    if not any(award.cards == SPADES for award in awards_of(view.rules)):
        return
    is_as_many = won.bit_count() == instead.bit_count()
    if is_as_many and (won & SPADES).bit_count() > (instead & SPADES).bit_count():
        yield in_cards(Phrase("idea.races.spades", cards=in_words(won & ~instead & SPADES)), won ^ instead)
    elif better.verb == worse.verb == "trail" and choice.played & SPADES == worse.played:
        yield in_cards(Phrase("idea.races.keep_spade", card=in_words(worse.played)), worse.played)


def _is_settled(view: View, award: Award) -> bool:
    return any((pile & award.cards).bit_count() >= award.majority for pile in piles_of(view))


def sweeps(choice: Choice) -> Iterator[Idea]:
    view, after_better, after_worse = choice.view, choice.after_better, choice.after_worse
    stakes = [stake for stake in stakes_of(view.rules) if stake.award == "sweeps"]
    if after_better.state.sweeps != view.sweeps == after_worse.state.sweeps and sweeps_score(view, view.side):
        yield in_stakes(Phrase("idea.sweeps.make"), *stakes)
    elif (
        stakes and choice.has_replies and after_better.sweepers.bit_count() < after_worse.sweepers.bit_count()
    ):
        yield in_stakes(Phrase("idea.sweeps.fewer" if after_better.sweepers else "idea.sweeps.deny"), *stakes)


def last_capture(choice: Choice) -> Iterator[Idea]:
    view = choice.view
    if view.stock_count > view.players or view.rules.leftovers != "last_capturer":
        return
    first, second = choice.comparison.shares(LEFTOVERS)
    kept = choice.worse.played & choice.after_better.hand
    if wants_few(view.rules):
        if second - first >= LIKELIER:
            yield in_stakes(Phrase("idea.dodge.leftovers"), LEFTOVERS)
    elif first - second >= LIKELIER and kept:
        yield in_stakes(Phrase("idea.last_capture.keep", card=in_words(kept)), LEFTOVERS)
    elif first - second >= LIKELIER:
        yield in_stakes(Phrase("idea.last_capture.play"), LEFTOVERS)


def dodge(choice: Choice) -> Iterator[Idea]:
    better, won, instead = choice.better, choice.after_better.captured, choice.after_worse.captured
    if avoided := instead & ~won & choice.prizes:
        yield in_cards(Phrase("idea.dodge.prize", cards=prize_names(avoided)), avoided)
    if won.bit_count() < instead.bit_count():
        yield in_cards(Phrase("idea.dodge.cards"), won | instead)
    if better.verb == "trail" and better.played & choice.after_worse.hand:
        could_take = [each for each in choice.after_worse.next_captures if each.played == better.played]
        cards = choice.played | (could_take[-1].taken & ALL_CARDS if could_take else 0)
        yield in_cards(Phrase("idea.dodge.unload", card=in_words(better.played)), cards)


def look_ahead(comparison: Comparison, least: float) -> Idea | None:
    """Where nothing on the table shows it, but one stake clearly holds the gain."""
    stake = main_stake(comparison)
    if stake is None or not comparison.gain(Place(stakes=(stake,))).reaches(least):
        return None
    if wants_few(comparison.view.rules):
        return in_stakes(Phrase("idea.dodge.ahead", stake=stake.name), stake)
    name = "prizes" if stake.card else stake.award if stake.award in LESSONS else "races"
    return in_stakes(Phrase(f"idea.{name}.ahead", stake=stake.name), stake)
