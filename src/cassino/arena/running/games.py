"""Plays mirrored deals between two entrants. This is what a worker runs."""

import functools
import time
from dataclasses import dataclass, field
from statistics import fmean

from cassino import bots
from cassino.arena.bot_files import BotFiles
from cassino.arena.fingerprint import fingerprint
from cassino.arena.players.entrant import Entrant
from cassino.arena.players.outside import BotFault, OutsideSeat, excerpt
from cassino.arena.players.player import SEARCHERS
from cassino.arena.results.deal import DealResult, Forfeit, Timing
from cassino.arena.settings import Settings
from cassino.bots.baselines import goal_of
from cassino.core.cards.move import Move
from cassino.core.errors import CassinoError, IllegalMove, PartnerRefusal
from cassino.core.game.game import Game
from cassino.core.game.record import Record
from cassino.core.hand.view import View
from cassino.core.rules.awards import points_in_hand
from cassino.i18n.phrases import Phrase, languages
from cassino.i18n.text import printable

_STALEMATE = 20  # hands in a row with no capture


@dataclass(frozen=True)
class Batch:
    settings: Settings
    pair: tuple[int, int]
    entrants: tuple[Entrant, Entrant]
    deals: tuple[int, ...]


@dataclass
class Played:
    """A batch's results, its records by (deal, game) if asked for, and the seconds that a deal took."""

    files: BotFiles
    results: list[DealResult] = field(default_factory=list)
    records: dict[tuple[int, int], str] = field(default_factory=dict)
    pace: float = 0.0


def play_batch(batch: Batch) -> Played:
    if fingerprint() != batch.settings.installation:
        raise CassinoError("arena_workers.other_version")
    if any(entrant.source.get("name") in SEARCHERS for entrant in batch.entrants):
        bots.warm_up()
    played = Played(BotFiles(batch.settings.roots))
    started = time.perf_counter()
    for deal in batch.deals:
        games = [_Table(batch, deal, number) for number in (1, 2)]
        for table in games:
            table.play(played.files)
            if batch.settings.keep_records:
                played.records[deal, table.number] = table.record()
        winners = [table.winner() for table in games]
        own, other = (Timing.pooled(t for table in games for t in table.times[bot]) for bot in (0, 1))
        result = DealResult(
            pair=batch.pair,
            deal=deal,
            points=sum(table.lead() for table in games),
            hands=sum(len(table.game.hands) for table in games),
            wins=winners.count(0),
            losses=winners.count(1),
            times=(own, other),
            forfeits=tuple(table.forfeit for table in games if table.forfeit),
        )
        played.results.append(result)
    played.pace = (time.perf_counter() - started) / len(batch.deals)
    return played


class _BuiltInSeat:
    def __init__(self, entrant: Entrant, files: BotFiles) -> None:
        self._files, self._weights = files, entrant.budget.get("weights")
        self._create = functools.partial(bots.create, entrant.source["name"], threads=1, **entrant.budget)

    def begin(self, seat: int, seed: int) -> None:
        self._bot = self._create(seed=seed)
        if self._weights:
            self._files.note([self._weights])

    def choose(self, view: View) -> tuple[Move, Timing]:
        started, cpu = time.perf_counter(), time.thread_time()
        move = self._bot.choose(view)
        cpu, wall = time.thread_time() - cpu, time.perf_counter() - started
        return move, Timing(1, wall, cpu, wall)

    def leave(self, *, sound: bool) -> None:
        pass


class _Table:
    """One of a deal's two games. The batch's two bots are 0 and 1 throughout.

    In game 1, bot 0 holds one side, which rotates with the deal, and bot 1 the others. Game 2 swaps them.
    """

    def __init__(self, batch: Batch, deal: int, number: int) -> None:
        self._batch, self._deal, self.number = batch, deal, number
        terms = batch.settings.terms
        self.game = Game.from_record(Record(terms, []), seed=batch.settings.deal_seed(deal))
        sides = len(terms.sides)
        lone = (deal - 1) % sides
        self._bot_of_side = [int((side == lone) != (number == 1)) for side in range(sides)]
        self._bot_of_seat = [self._bot_of_side[seat % sides] for seat in range(terms.players)]
        self.times: tuple[list[Timing], list[Timing]] = ([], [])
        self.forfeit: Forfeit | None = None
        self._culprit: int | None = None

    def play(self, files: BotFiles) -> None:
        game, settings = self.game, self._batch.settings
        entrants = [self._batch.entrants[bot] for bot in self._bot_of_seat]
        seats = [
            _BuiltInSeat(e, files) if e.kind == "built_in" else OutsideSeat(e, settings, files)
            for e in entrants
        ]
        acting = 0
        try:
            for acting, seat in enumerate(seats):
                seat.begin(acting, settings.bot_seed(self._deal, acting))
            while not game.is_over and not self._is_stuck():
                acting = game.turn
                move, timing = seats[acting].choose(game.view(acting))
                self.times[self._bot_of_seat[acting]].append(timing)
                self._referee(move)
        except BotFault as fault:
            self._record_forfeit(self._bot_of_seat[acting], fault)
            if entrants[acting].kind == "program":  # It may have fallen out of step with the protocol.
                seats[acting].leave(sound=False)
        finally:
            for seat in seats:
                seat.leave(sound=game.is_over or self._is_stuck() or self.forfeit is not None)

    def _is_stuck(self) -> bool:
        """Where the lowest wins and nobody must capture, good players may never score. That is a draw."""
        hands = self.game.hands
        return len(hands) > _STALEMATE and not any(any(h.position.captured) for h in hands[-_STALEMATE:])

    def lead(self) -> float:
        """The mean points of bot 0's sides less the mean of bot 1's, or the reverse where the lowest wins.

        A forfeited hand counts as all of a hand's points to none.
        """
        own, other = (
            fmean(
                total
                for total, owner in zip(self.game.totals, self._bot_of_side, strict=True)
                if owner == bot
            )
            for bot in (0, 1)
        )
        lead = goal_of(self.game.terms.rules) * (own - other)
        if self._culprit is None:
            return lead
        return lead + points_in_hand(self.game.terms.rules) * (1 if self._culprit else -1)

    def winner(self) -> int | None:
        if self._culprit is not None:
            return 1 - self._culprit
        leaders = {self._bot_of_side[side] for side in self.game.winners}
        return leaders.pop() if len(leaders) == 1 else None

    def record(self) -> str:
        names = tuple(self._batch.entrants[bot].name for bot in self._bot_of_seat)
        return str(self.game.record(names))

    def _referee(self, move: Move | str) -> None:
        try:
            self.game.play(move)
        except PartnerRefusal:
            pass  # No fault: it could not know. The refusal is in its next view, and it chooses again.
        except IllegalMove as error:
            phrase = Phrase("arena.fault.illegal", move=excerpt(str(move)), reason=error.phrase)
            raise BotFault("illegal", phrase) from None

    def _record_forfeit(self, culprit: int, fault: BotFault) -> None:
        bot, opponent = (self._batch.entrants[index].name for index in (culprit, 1 - culprit))
        phrase = Phrase(
            "arena.forfeit", bot=bot, opponent=opponent, deal=self._deal, game=self.number, why=fault.phrase
        )
        messages = {lang: printable(phrase.text(lang)) for lang in languages()}
        self.forfeit = Forfeit(bot, opponent, self._deal, self.number, fault.code, messages)
        self._culprit = culprit
