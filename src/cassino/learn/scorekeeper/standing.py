"""A sheet added up: each hand itemised, the running totals, and who deals or has won."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from cassino.core.errors import CassinoError
from cassino.core.game.notes import notes_for_hand, notes_on_count
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.rules.awards import Award, awards_of
from cassino.core.rules.endings import ending_of, sweeps_are_closed
from cassino.core.rules.scoring import Count, Score, count_early, count_hand
from cassino.i18n.phrases import Phrase
from cassino.learn.scorekeeper.counts import IN_PACK, Piles, asked_for, piles_of, sometimes_asked_for
from cassino.learn.scorekeeper.sheet import Sheet


class Row(NamedTuple):
    """One line of an itemised hand."""

    what: Phrase
    points: list[int]


class ScoredHand(NamedTuple):
    dealer: int
    scores: list[Score]
    rows: list[Row]
    totals: list[int]
    counted: bool  # false once a correction has ended the game before this hand
    notes: list[Phrase]
    uncounted: list[set[str]]  # by side, the counts that nobody made

    def to_json(self, lang: str) -> dict[str, Any]:
        scores = [score.to_json() for score in self.scores]
        for score, unknown in zip(scores, self.uncounted, strict=True):
            score["tally"] |= dict.fromkeys(unknown)
        return {
            "dealer": self.dealer,
            "scores": scores,
            "rows": [{"what": row.what.text(lang), "points": row.points} for row in self.rows],
            "points": [score.total for score in self.scores],
            "totals": self.totals,
            "counted": self.counted,
            "notes": [note.text(lang) for note in self.notes],
        }


@dataclass(frozen=True)
class ScoredSheet:
    sheet: Sheet
    lang: str
    sides: list[str]
    hands: list[ScoredHand]
    scoreboard: Scoreboard

    @property
    def terms(self) -> Terms:
        return self.scoreboard.terms

    @property
    def totals(self) -> list[int]:
        return list(self.scoreboard.totals)

    @property
    def is_over(self) -> bool:
        return self.scoreboard.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        return self.scoreboard.winners

    @property
    def next_dealer(self) -> int | None:
        return None if self.is_over else self.sheet.dealer(len(self.hands))

    def status(self) -> Phrase:
        if self.next_dealer is not None:
            level = self.scoreboard.is_level_at_target
            name = self.sheet.player(self.next_dealer, self.lang)
            return Phrase("keeper.level" if level else "keeper.deals", name=name)
        if len(self.winners) > 1:
            return Phrase("keeper.drawn")
        [side] = self.winners
        return Phrase("keeper.wins", name=self.sides[side], count=len(self.terms.sides[side]))

    def notes(self) -> list[Phrase]:
        """What is special about the next hand."""
        lowest = ending_of(self.terms.rules).favours_lowest and not self.is_over
        return [Phrase("table.lowest_wins")] * lowest + notes_for_hand(self.scoreboard, self.sides)

    def terms_in_words(self) -> Phrase:
        rules = self.terms.rules
        name = Phrase(f"preset.{rules.name}")
        if rules.changes():
            name = Phrase("keeper.changed_rules", preset=name, count=len(rules.changes()))
        if self.terms.target is None:
            return Phrase("keeper.for_hands", rules=name, count=self.terms.hands)
        return Phrase("keeper.to_points", rules=name, target=self.terms.target)

    def to_json(self) -> dict[str, Any]:
        rules = self.terms.rules
        wholes = IN_PACK | {"last_capture": 1} | ({"sweeps": 1} if rules.sweeps == "final_play" else {})
        return {
            "sides": self.sides,
            "players": [self.sheet.player(seat, self.lang) for seat in range(self.terms.players)],
            "counts": [{"name": name, "whole": wholes.get(name)} for name in asked_for(rules)],
            "sometimes": sometimes_asked_for(rules),
            "whole_pack": rules.leftovers == "last_capturer",
            "hands": [hand.to_json(self.lang) for hand in self.hands],
            "totals": self.totals,
            "next_dealer": self.next_dealer,
            "is_over": self.is_over,
            "winners": list(self.winners),
            "terms": self.terms_in_words().text(self.lang),
            "notes": [note.text(self.lang) for note in self.notes()],
            "status": self.status().text(self.lang),
        }


def standing_of(sheet: Sheet, lang: str) -> ScoredSheet:
    """Raises `CassinoError` if the terms or any hand's counts are impossible."""
    terms, sides = sheet.terms(), sheet.sides(lang)
    scoreboard = Scoreboard.blank(terms)
    hands = []
    for index, entries in enumerate(sheet.entries):
        try:
            piles = piles_of(terms.rules, entries, sides)
            count = _count(scoreboard, piles)
        except CassinoError as error:
            if index + 1 < len(sheet.entries):
                error.phrase = Phrase("keeper.in_hand", number=index + 1, cause=error.phrase)
            raise
        counted = not scoreboard.is_over
        notes = notes_on_count(scoreboard, count, sides) if counted else []
        if counted:
            scoreboard = scoreboard.after(count)
        scores = list(count.scores)
        rows = [_row(award, scores, piles) for award in awards_of(terms.rules)]
        totals = list(scoreboard.totals)
        hands.append(ScoredHand(sheet.dealer(index), scores, rows, totals, counted, notes, piles.uncounted))
    return ScoredSheet(sheet, lang, sides, hands, scoreboard)


def _count(before: Scoreboard, piles: Piles) -> Count:
    rules, tallies = before.terms.rules, piles.tallies
    if before.is_over:
        return count_hand(rules, tallies)
    if not piles.counted_out:
        return count_hand(rules, tallies, before.setup.began, piles.known)
    if sweeps_are_closed(rules, before.totals):
        tallies = [tally._replace(sweeps=0) for tally in tallies]
    if not ending_of(rules).stops_early or before.terms.target is None:
        raise CassinoError("impossible_count.no_counting_out")
    count = count_early(rules, tallies, before.setup.began)
    if count is None:
        raise CassinoError("impossible_count.not_out", target=before.terms.target)
    return count


def _row(award: Award, scores: list[Score], piles: Piles) -> Row:
    what = Phrase(f"score.{award.name}")
    if award.contest and not piles.counted_out and not any(award.field in each for each in piles.uncounted):
        counts = [getattr(score.tally, award.field) for score in scores]
        key = "keeper.tied" if counts.count(max(counts)) > 1 else "keeper.contest"
        what = Phrase(key, what=what, counts="–".join(map(str, counts)))
    return Row(what, [dict(score.items).get(award.name, 0) for score in scores])
