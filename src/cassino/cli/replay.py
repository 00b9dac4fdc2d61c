"""`cassino replay`: checks a record and shows its game."""

from collections.abc import Sequence

from cassino.cli import drawing
from cassino.cli.common import JsonOption, RecordArgument, console, print_json, say
from cassino.core.game.hand import Hand
from cassino.core.game.notes import notes_for_hand, notes_on_count, notes_on_result
from cassino.core.game.record import Record


def run(path: RecordArgument, as_json: JsonOption = False) -> None:
    record = Record.read(path)
    terms = record.terms
    is_over, winners = record.scoreboard.is_over, record.scoreboard.winners
    if as_json:
        hands = [_hand_json(hand) for hand in record.hands]
        outcome = {"totals": record.totals, "over": is_over, "winners": winners}
        print_json({"terms": terms.to_json(), "names": record.names, "hands": hands, **outcome})
        return
    names = [
        name or say("diagram.seat", seat=seat)
        for seat, name in enumerate(record.names or [""] * terms.players)
    ]
    sides = drawing.side_names(terms.sides, names)
    console.print(drawing.terms_text(terms))
    scoreboards = record.scoreboards
    for number, hand in enumerate(record.hands, start=1):
        console.rule(drawing.coloured(say("cli.game.hand", hand=number, dealer=names[hand.start.dealer])))
        before = scoreboards[number - 1]
        drawing.show_notes(notes_for_hand(before, sides))
        _show_hand(hand, names)
        if hand.position.is_over:
            console.print(drawing.score_table(hand.position.scores(), sides, scoreboards[number].totals))
            drawing.show_notes(notes_on_count(before, hand.position.count(), sides))
    drawing.show_notes([each.describe(names) for each in record.handovers])
    if record.scoreboard.is_cut_short:
        drawing.show_notes(notes_on_result(record.scoreboard, sides))
    console.print(
        drawing.result_text(sides, winners) if is_over else say("cli.replay.unfinished"), style="bold"
    )


def _hand_json(hand: Hand) -> dict[str, object]:
    is_over = hand.position.is_over
    return {
        "start": hand.start.to_json() if is_over else None,
        "moves": [play.to_json() for play in hand.history],
        "undos": hand.undos,
        "scores": [score.to_json() for score in hand.position.scores()] if is_over else None,
    }


def _show_hand(hand: Hand, names: Sequence[str]) -> None:
    """The players' cards stay hidden while the hand is still in play."""
    start = hand.start
    rows = (
        list(zip(names, map(drawing.cards_text, start.hands), strict=True)) if hand.position.is_over else []
    )
    rows.append((say("diagram.table"), drawing.table_text(start.table, start.builds, names)))
    rows += [(say("table.covered"), drawing.cards_text(start.covered))] * bool(start.covered)
    for label, cards in rows:
        console.print(drawing.coloured(f"{label}: {cards}"))
    console.print()
    for number, play in enumerate(hand.history, start=1):
        console.print(f"{number:3}.", drawing.play_text(play, names), soft_wrap=True)
    if hand.undos:
        console.print(say("cli.replay.undos", count=hand.undos))
    console.print()
