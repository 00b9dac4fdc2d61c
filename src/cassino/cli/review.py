"""`cassino review`: the costliest moves of a record's finished hands, and luck against play."""

from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

from cassino.cli.common import JsonOption, RecordArgument, console, language, print_json, say
from cassino.core.cards.pack import pretty
from cassino.core.errors import CassinoError
from cassino.core.game.record import Record

if TYPE_CHECKING:
    from cassino.coach.review.hand import MoveReview, Review

COSTLIEST = 3
GRAPH_ROWS = 7
_COLOURS = {"slip": "yellow", "mistake": "red", "blunder": "bold red"}


def run(
    path: RecordArgument,
    hand: Annotated[int | None, typer.Option(metavar="N", help=say("cli.review.hand"))] = None,
    seat: Annotated[int, typer.Option(metavar="N", help=say("cli.review.seat"))] = 0,
    every_move: Annotated[bool, typer.Option("--moves", help=say("cli.review.moves"))] = False,
    as_json: JsonOption = False,
) -> None:
    from cassino.coach.review.game import Moment, report_on
    from cassino.coach.review.habits import Fault, advise
    from cassino.coach.review.hand import (
        Review,
        finished_hands,
        loss_per_decision,
        losses_by_seat,
        seat_names,
    )

    record, lang = Record.read(path), language()
    players = record.terms.players
    if seat not in range(players):
        raise CassinoError("no_such_seat", seat=seat, last=players - 1)
    reviews = [Review(record, number) for number in (finished_hands(record) if hand is None else [hand])]
    names = seat_names(record, lang)
    hands: list[dict[str, Any]] = []
    faults, moments = [], {}
    for review in reviews:
        moves = _judged(review)
        balance = review.balance(seat, losses_by_seat(moves, players))
        faults.append([Fault(m.habit, m.judgement.loss) for m in moves if m.better and m.seat == seat])
        for m in (each for each in moves if each.better):
            moments[Moment(review.number, m.index, m.seat, m.habit, m.judgement.loss)] = review, m
        hands.append(
            {
                "hand": review.number,
                "balance": balance.to_json(lang),
                "loss_per_decision": [loss_per_decision(moves, each) for each in range(players)],
                "moves": [m.to_json(lang) for m in moves],
            }
        )
        if not as_json:
            console.rule(say("cli.review.title", hand=review.number, name=names[seat]), align="left")
            _print_hand(review, moves, seat, names, every_move)
            _print_balance(hands[-1]["balance"], record.terms.partnerships)
            _print_skill(hands[-1]["loss_per_decision"], names)
    advice = advise(faults)
    report = report_on(record, seat, [*moments]) if hand is None else None
    if as_json:
        summed_up = {"advice": advice.to_json(lang), "report": report and report.to_json(lang)}
        print_json({"seat": seat, "names": names, "hands": hands, **summed_up})
        return
    if report and len(reviews) > 1:
        _print_report(report.race, [moments[each] for each in report.moments], names)
        advice = advice if advice.habit else report.advice
    if hand is None and len(reviews) < len(record.hands):
        console.print(say("error.hand_in_play", hand=len(record.hands)), style="dim")
    console.print(say("cli.review.advice", advice=advice.sentence))


def _judged(review: "Review") -> list["MoveReview"]:
    errors = Console(stderr=True)
    description = say("cli.review.progress", hand=review.number)
    turns = track(review.turns(), description, console=errors, transient=True, disable=not errors.is_terminal)
    return [review.move(index) for index in turns]


def _print_hand(
    review: "Review", moves: Sequence["MoveReview"], seat: int, names: Sequence[str], every_move: bool
) -> None:
    own = [move for move in moves if move.seat == seat]
    console.print(say("coach.review.graph"), style="bold")
    margins = [*(move.judgement.margin for move in own), review.margin(seat)]
    marks = [*("x" if move.better else "o" for move in own), "="]
    console.print("\n".join(_graph(margins, marks)))
    console.print(say("cli.review.legend"), end="\n\n", style="dim")
    costliest = sorted((move for move in own if move.better), key=lambda move: -move.judgement.loss)
    if not every_move:
        console.print(say("coach.review.costliest" if costliest else "coach.review.no_faults"), style="bold")
    for move in moves if every_move else costliest[:COSTLIEST]:
        _print_move(review, move, names)


def _graph(margins: Sequence[float], marks: Sequence[str]) -> Iterator[str]:
    """One column a move, with a rule at zero."""
    low, high = min(*margins, 0), max(*margins, 0)
    step = max(-int((low - high) // GRAPH_ROWS), 1)
    levels = [round(margin / step) for margin in margins]
    for row in range(max(*levels, 0), min(*levels, 0) - 1, -1):
        blank = " " if row else "-"
        cells = (mark if level == row else blank for level, mark in zip(levels, marks, strict=True))
        yield f"{row * step:+4d} |{blank.join(cells)}".replace("+0", " 0").rstrip()


def _print_move(review: "Review", move: "MoveReview", names: Sequence[str]) -> None:
    lang, position = language(), review.positions[move.index]
    play = review.hand.history[move.index].describe(names[move.seat]).text(lang)
    console.print(
        f"{move.index + 1:>3}. {play} {move.summary.text(lang)}", style=_COLOURS.get(move.judgement.verdict)
    )
    builds = [f"[{build.value}: {_cards(build.cards)} @{build.owner}]" for build in position.builds]
    table = " ".join([*map(pretty, position.table), *builds]) or "-"
    places = [(say("diagram.table"), table), *zip(names, map(_cards, position.hands), strict=True)]
    lines = ["   ".join(say("cli.review.cards", name=name, cards=cards) for name, cards in places)]
    if move.better:
        better = move.better.to_json(lang)
        lines += [say("coach.review.better", move=better["label"])]
        lines += [move.idea.sentence.text(lang) if move.idea else say("coach.lead.no_idea")]
        lines += [f"+ {pro}" for pro in better["pros"]]
    elif move.idea:
        lines += [move.idea.sentence.text(lang)]
    console.print(indent("\n".join(lines), " " * 5), end="\n\n")


def _print_report(
    race: Sequence[Sequence[int]], moments: Sequence[tuple["Review", "MoveReview"]], names: Sequence[str]
) -> None:
    console.rule(say("coach.report.title"), align="left")
    for name, totals in zip(names, zip(*race, strict=True), strict=False):  # a side goes by its first seat
        console.print(f"{''.join(f'{total:4}' for total in totals)}  {name}")
    console.print()
    console.print(say("coach.report.moments" if moments else "coach.report.no_moments"), style="bold")
    for review, move in moments:
        console.print(say("coach.hand", hand=review.number))
        _print_move(review, move, names)


def _cards(cards: Sequence[str]) -> str:
    return " ".join(map(pretty, cards)) or "-"


def _print_balance(balance: dict[str, Any], partnerships: bool) -> None:
    console.print(say("coach.review.balance"), style="bold")
    for part in ("luck", "own", *["partner"] * partnerships, "opponents", "rest", "margin"):
        console.print(f"{balance[part]:+7.1f}  {say(f'coach.part.{part}')}")
    console.print(balance["text"], end="\n\n")


def _print_skill(losses: Sequence[float | None], names: Sequence[str]) -> None:
    console.print(say("coach.review.per_decision"), style="bold")
    for loss, name in zip(losses, names, strict=True):
        console.print(f"{'-' if loss is None else f'{loss:.2f}':>7}  {name}")
    console.print()
