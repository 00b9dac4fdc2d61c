"""What players should be told about the score beyond its numbers. `names` has one name a side."""

from collections.abc import Sequence

from cassino.core.cards.move import in_words
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.rules.awards import award_named
from cassino.core.rules.endings import ending_of, sweeps_are_closed
from cassino.core.rules.scoring import Count
from cassino.i18n.phrases import Phrase

Names = Sequence[str | Phrase]


def notes_for_hand(before: Scoreboard, names: Names) -> list[Phrase]:
    """What is special about the hand that begins at this score: pots, held sides, the sweep limit."""
    if before.is_over:
        return []
    rules = before.terms.rules
    notes = [
        Phrase("note.pot", award=_award(name), count=pot, worth=award_named(rules, name).points + pot)
        for name, pot in before.pots
    ]
    notes += [Phrase("note.held", name=names[side], award=_award(name)) for side, name in _held(before)]
    if rules.sweeps != "none" and sweeps_are_closed(rules, before.totals):
        notes.append(Phrase("note.sweeps_closed", limit=rules.sweep_limit))
    return notes


def notes_on_count(before: Scoreboard, count: Count, names: Names) -> list[Phrase]:
    """What explains the count of the hand that began at this score, and how it decided the game."""
    after = before.after(count)
    notes = [
        Phrase("note.pot_won", name=names[side], award=_award(name), count=pot)
        for name, pot in before.pots
        for side, score in enumerate(count.scores)
        if name in dict(score.items)
    ]
    if not after.is_over:
        notes += [Phrase("note.carried", award=_award(name), count=pot) for name, pot in count.pots]
    notes += [
        Phrase("note.was_held", name=names[side], award=_award(name))
        for side, name in _held(before)
        if not (count.verdict and count.verdict.side == side)
    ]
    return notes + notes_on_result(after, names)


def notes_on_result(board: Scoreboard, names: Names) -> list[Phrase]:
    """Why the winner won, where the totals do not show it."""
    if board.resigned is not None:
        return [Phrase("note.resigned", name=names[board.resigned])]
    if board.is_out_of_time:
        return [Phrase("note.time_called")]
    if board.winning_verdict is None:
        return [Phrase("note.retired", name=names[side]) for side in board.retired if board.is_over]
    side, award, card = board.winning_verdict
    key = f"won.{board.terms.rules.ending}"
    if award is None:
        return [Phrase(key, name=names[side], target=board.terms.target)]
    by = in_words(card) if card else _award(award)
    return [Phrase(f"{key}.by", name=names[side], target=board.terms.target, award=by)]


def _held(before: Scoreboard) -> list[tuple[int, str]]:
    began = before.setup.began
    return sorted(ending_of(before.terms.rules).held_to(began).items()) if began else []


def _award(name: str) -> Phrase:
    return Phrase(f"award.{name}")
