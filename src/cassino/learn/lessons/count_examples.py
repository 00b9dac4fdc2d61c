"""The rules page's pictures of a count, which the scoreboard itself works out."""

from typing import Any

from cassino.core.cards.pack import ALL_CARDS, cards_of, mask_of
from cassino.core.errors import InvalidRules
from cassino.core.game.notes import notes_for_hand, notes_on_count
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.rules.awards import prizes_in, tally_of
from cassino.core.rules.scoring import count_early, count_hand
from cassino.core.rules.switches import Rules
from cassino.i18n.phrases import Phrase

_SIDES = (Phrase("learn.you"), Phrase("learn.opponent"))


def count_example(written: dict[str, Any], rules: Rules, lang: str) -> dict[str, Any] | None:
    """None if these rules give it nothing to show."""
    try:
        before = _score_before(written, rules)
    except InvalidRules:
        return None
    ours, swept, stopped = mask_of(written["count"].split()), "at_limit" in written, "others" in written
    piles = ours, mask_of(written["others"].split()) if stopped else ALL_CARDS ^ ours
    tallies = tally_of(piles[0], int(swept), last_capture=not stopped), tally_of(piles[1])
    began = before.setup.began
    count = count_early(rules, tallies, began) if stopped else count_hand(rules, tallies, began, piles)
    if count is None:
        return None
    after = before.after(count)
    notes = [Phrase("guide.example.before", ours=before.totals[0], theirs=before.totals[1])] * any(
        before.totals
    )
    notes += [Phrase("guide.example.swept"), *notes_for_hand(before, _SIDES)] * swept
    notes += notes_on_count(before, count, _SIDES)
    notes += [Phrase("guide.example.won", name=_SIDES[side]) for side in after.winners if not after.verdict]
    return {
        "scores": [
            score.to_json() | {"counts": score.tally._asdict() | {"prizes": prizes_in(score.tally)}}
            for score in count.scores
        ],
        "captured": list(map(cards_of, piles)),
        "totals": after.totals,
        "target": before.terms.target,
        "counted_out": stopped,
        "notes": [note.text(lang) for note in notes],
    }


def _score_before(written: dict[str, Any], rules: Rules) -> Scoreboard:
    if "at_limit" in written:
        limit = int(rules.sweep_limit)
        return Scoreboard(Terms(rules, target=max(rules.target, limit + 1)), (limit, 0))
    totals = tuple(rules.target - short for short in written.get("short", (rules.target, rules.target)))
    return Scoreboard(Terms(rules), totals)
