"""A game against the computer, turn by turn, in the terminal. The person has seat 0."""

import sys
from contextlib import suppress
from itertools import islice

from rich.columns import Columns
from rich.table import Table

from cassino import bots
from cassino.cli import drawing, saved_game
from cassino.cli.common import console, language, say
from cassino.core.cards.move import Move
from cassino.core.errors import IllegalMove, PartnerRefusal
from cassino.core.game.game import Game
from cassino.core.game.notes import notes_for_hand, notes_on_count
from cassino.core.hand.view import View
from cassino.i18n.text import plain
from cassino.i18n.typed import commands, folded

_LISTED_MOVES = 30


class TerminalTable:
    def __init__(self, game: Game, level: str, bot: bots.Bot) -> None:
        self._game = game
        self._level = level
        self._is_compiled = level in ("flat", *bots.LEVELS)
        self._bot = bot
        computers = range(1, game.terms.players)
        suffixes = [f" {seat}" if len(computers) > 1 else "" for seat in computers]
        name = say(f"level.{level}") if level in bots.NAMES else level.rpartition(":")[2]
        self._names = [say("cli.terminal.you"), *(name + suffix for suffix in suffixes)]
        if game.terms.partnerships:
            self._names[2] = say("cli.terminal.partner")
        self._sides = drawing.side_names(game.terms.sides, self._names)

    def play(self) -> None:
        if self._is_compiled:
            bots.warm_up(wait=False)
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 - gives input() line editing and history
        console.print(drawing.terms_text(self._game.terms))
        console.print(say("cli.terminal.help"), style="dim")
        self._save()
        self._announce_hand()
        try:
            while not self._game.is_over:
                if self._game.turn == 0:
                    self._persons_turn()
                else:
                    self._computers_turn()
        except (KeyboardInterrupt, EOFError):
            console.print("\n" + say("cli.terminal.saved"))
            return
        console.print(drawing.result_text(self._sides, self._game.winners), style="bold")
        console.print(say("cli.terminal.record", path=saved_game.put_away()), soft_wrap=True)

    def _computers_turn(self) -> None:
        if self._is_compiled and not bots.is_warm():
            with console.status(say("cli.terminal.compiling")):
                bots.warm_up()
        self._make(self._bot.choose(self._game.view(self._game.turn)))

    def _persons_turn(self) -> None:
        view = self._game.view(0)
        moves = self._show(view)
        while True:
            answer = folded(typed := input(say("cli.terminal.prompt")))
            try:
                if answer in commands("quit"):
                    raise EOFError
                if not answer or answer in commands("help"):
                    console.print(say("cli.terminal.help"))
                    continue
                if answer in commands("undo"):
                    self._game.hands[-1].undo(0)
                    self._save()
                else:
                    self._make(_chosen(plain(typed).strip(), moves))
            except PartnerRefusal as refusal:
                self._save()
                console.print(drawing.coloured(refusal.message(language())), style="yellow")
            except IllegalMove as refusal:
                console.print(drawing.coloured(refusal.message(language())), style="yellow")
                continue
            return

    def _show(self, view: View) -> list[Move]:
        """Draws the table, and returns the moves in the order of their numbers."""
        grid = Table.grid(padding=(0, 2))
        table = drawing.table_text(view.table, view.builds, self._names)
        grid.add_row(say("diagram.table"), drawing.coloured(table))
        grid.add_row(say("cli.terminal.your_cards"), drawing.coloured(drawing.cards_text(view.hand)))
        won = drawing.standings(self._sides, [tally.cards for tally in view.tallies])
        totals = drawing.standings(self._sides, view.totals)
        console.print()
        console.print(say("cli.terminal.status", stock=view.stock_count, won=won, totals=totals), style="dim")
        if view.covered:
            grid.add_row(say("table.covered"), drawing.coloured(drawing.cards_text(view.covered)))
        console.print(grid)
        certain = list(islice(view.legal_moves(), _LISTED_MOVES + 1))
        moves = certain[:_LISTED_MOVES] + list(islice(view.partner_moves(), _LISTED_MOVES))
        labels = [
            f"{number:2}) {_move_text(move)}" + ("" if move in certain else say("cli.terminal.on_partner"))
            for number, move in enumerate(moves, start=1)
        ]
        console.print(Columns(map(drawing.coloured, labels), padding=(0, 3), column_first=True))
        if len(certain) > _LISTED_MOVES:
            console.print(say("cli.terminal.more"), style="dim")
        return moves

    def _make(self, move: Move | str) -> None:
        game = self._game
        hand, before = game.hands[-1], game.scoreboard
        play = game.play(move)
        self._save()
        console.print(drawing.play_text(play, self._names))
        if play.dealt:
            console.print(
                say("cli.terminal.dealt" if hand.position.stock else "cli.terminal.last_deal"), style="cyan"
            )
        if hand.position.is_over:
            console.print()
            console.print(drawing.score_table(hand.position.scores(), self._sides, game.totals))
            drawing.show_notes(notes_on_count(before, hand.position.count(), self._sides))
            if not game.is_over:
                self._announce_hand()

    def _announce_hand(self) -> None:
        dealer = self._names[self._game.position.dealer]
        console.rule(drawing.coloured(say("cli.game.hand", hand=len(self._game.hands), dealer=dealer)))
        drawing.show_notes(notes_for_hand(self._game.scoreboard, self._sides))

    def _save(self) -> None:
        saved_game.save(self._game.record(["", *[self._level] * (self._game.terms.players - 1)]))


def _chosen(answer: str, moves: list[Move]) -> Move | str:
    number = answer.rstrip(".)")
    if not (number.isdecimal() and len(number) < 6):
        return answer
    if not 1 <= int(number) <= len(moves):
        raise IllegalMove("no_such_number", number=int(number), last=len(moves))
    return moves[int(number) - 1]


def _move_text(move: Move) -> str:
    """A move in words that can be typed back."""
    taken = " ".join([*move.loose, *(f"[{value}]" for value in move.builds)])
    return drawing.with_suit_signs(
        say(f"cli.terminal.move.{move.verb}", cards="+".join(move.cards), taken=taken, value=move.value)
    )
