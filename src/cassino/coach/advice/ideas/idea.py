"""An idea, and the choice between two moves in which it is looked for."""

from typing import Any, NamedTuple

from cassino.coach.advice.comparison import Comparison, Place
from cassino.coach.advice.outlook import outlook_of
from cassino.coach.points import prizes
from cassino.coach.stakes import Stake
from cassino.i18n.phrases import Phrase

# Each idea, with the lesson that teaches it. Hints, faults, habits and puzzles all go by these names.
LESSONS = {
    "prizes": "prizes",
    "sums": "groups",
    "take_first": "take_first",
    "build_up": "tens",
    "safe_build": "safe_build",
    "safe_trail": "safe_trail",
    "no_sums": "no_sums",
    "hold_back": "hold_back",
    "set_up": "set_up",
    "read_hand": "read_hand",
    "races": "races",
    "last_capture": "last_capture",
    "sweeps": "sweeps",
    "force": "force",
    "feed": "feed",
    "dodge": "dodge",
}


class Idea(NamedTuple):
    """A sentence about these very cards, and the place where it says that the gain lies."""

    sentence: Phrase
    place: Place

    @property
    def name(self) -> str:
        return self.sentence.key.split(".")[1]

    def to_json(self, lang: str) -> dict[str, Any]:
        return {"name": self.name, "text": self.sentence.text(lang)}


def in_cards(sentence: Phrase, cards: int) -> Idea:
    return Idea(sentence, Place(cards))


def in_stakes(sentence: Phrase, *stakes: Stake) -> Idea:
    return Idea(sentence, Place(stakes=stakes))


class Choice:
    """A better and a worse move, with the table after each."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.view = view = comparison.view
        self.better, self.worse = comparison.better, comparison.worse
        self.after_better, self.after_worse = outlook_of(view, self.better), outlook_of(view, self.worse)
        self.prizes = prizes(view, view.side)
        # Whether the next player's replies to both moves can be listed.
        self.has_replies = None not in (self.after_better.next_rival, self.after_worse.next_rival)
        self.played = self.better.played | self.worse.played

    def fewer_takers(self, after_better: int, after_worse: int) -> bool:
        """Whether fewer unseen cards take some items after the better move than others after the worse."""
        first, second = self.after_better.takers(after_better), self.after_worse.takers(after_worse)
        return self.has_replies and first.bit_count() < second.bit_count()
