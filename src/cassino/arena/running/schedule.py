"""Shares a round robin's deals out to workers, and gathers and keeps what comes back."""

import itertools
import os
import re
import tempfile
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cassino.arena.bot_files import BotFiles, Digests
from cassino.arena.players.entrant import Entrant
from cassino.arena.players.outside import bench
from cassino.arena.players.player import Entry, names_of, read_player
from cassino.arena.pool import Pool
from cassino.arena.results import dataset
from cassino.arena.results.deal import DealResult, Forfeit
from cassino.arena.results.tournament import Match, Tournament
from cassino.arena.running.games import Batch, Played, play_batch
from cassino.arena.running.journal import EarlierResults, Journal
from cassino.arena.settings import DEALS, MAX_PLAYERS, MOVE_LIMIT, START_LIMIT, Settings
from cassino.core.errors import CassinoError
from cassino.core.game.terms import Terms
from cassino.core.rules.switches import Rules

# Seconds. Handing a batch out costs Dask about 10 ms, and an interruption loses the batches under way.
_LONGEST_BATCH = 1.0
_SHORTEST_BATCH = 0.1

Pair = tuple[int, int]


def tournament(
    entries: Iterable[Entry],
    *,
    rules: Rules | None = None,
    players: int = 2,
    partnerships: bool | None = None,
    target: int | None = None,
    deals: int = DEALS,
    seed: int = 1,
    move_limit: float = MOVE_LIMIT,
    start_limit: float = START_LIMIT,
    workers: int | None = None,
    scheduler: str | None = None,
    journal: str | os.PathLike[str] | None = None,
    fresh: bool = False,
    records: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_forfeit: Callable[[Forfeit], object] | None = None,
    data: str | os.PathLike[str] | None = None,
) -> Tournament:
    """Every pair plays the same `deals` twice, with sides swapped: one hand each, or a game to `target`.

    `journal` is a file to keep finished deals in, and to resume from unless `fresh`. If it is a folder, a
    file is kept there only until the end. `records` is a folder for the games. `progress` is called with the
    deals done and their total. `data` is a `.parquet` or `.npy` file for the table of moves.
    """
    terms = Terms(
        rules or Rules.preset("strict"), players, partnerships, target, 1 if target is None else None
    )
    keep_records = records is not None or data is not None
    settings = Settings(terms, deals, seed, move_limit, start_limit, keep_records)
    if data is not None:
        dataset.check_path(Path(data))
    with Pool(workers, scheduler) as pool, _folder_for(records, keep_records) as folder:
        schedule = _Schedule(_entrants(entries), settings, folder)
        kept = None if journal is None else _resumed(Path(journal), fresh, schedule, settings, pool)
        files = BotFiles(settings.roots, kept.files if kept else {})
        show = progress or (lambda done, total: None)
        show(len(schedule.done), schedule.total)
        try:
            for _, played in pool.completed(play_batch, schedule.batches(pool)):
                news = files.add(played.files.digests)
                schedule.accept(played)
                if kept:
                    kept.add(played.results, news)
                for forfeit in itertools.chain(*(result.forfeits for result in played.results)):
                    if on_forfeit:
                        on_forfeit(forfeit)
                show(len(schedule.done), schedule.total)
        finally:
            bench.dismiss()
        if data is not None:
            dataset.write(Path(data), schedule.record_files())
    if kept:
        kept.finish()
    return Tournament([entrant.name for entrant in schedule.entrants], terms, seed, schedule.done.values())


def match(first: Entry, second: Entry, **options: Any) -> Match:
    """Two bots' match, from the first one's side. The options are those of `tournament`."""
    return tournament([first, second], **options).matches[0]


@contextmanager
def _folder_for(records: str | os.PathLike[str] | None, needed: bool) -> Iterator[Path | None]:
    if records is None and needed:
        with tempfile.TemporaryDirectory() as scratch:
            yield Path(scratch)
    else:
        yield None if records is None else Path(records)


def _entrants(entries: Iterable[Entry]) -> list[Entrant]:
    players = [read_player(entry) for entry in entries]
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise CassinoError("arena_bot.count", most=MAX_PLAYERS)
    return [Entrant.of(player, name) for player, name in zip(players, names_of(players), strict=True)]


def _resumed(path: Path, fresh: bool, schedule: "_Schedule", settings: Settings, pool: Pool) -> Journal:
    def first_changed(digests: Digests) -> str | None:
        """Asks a worker, since a cluster's bots play by their own machines' files."""
        return pool.map(BotFiles.first_changed, [BotFiles(settings.roots, dict(digests))])[0]

    journal = Journal(path, _identity(schedule.entrants, settings), fresh, first_changed)
    schedule.resume(journal.results)
    if journal.is_closed:
        if len(schedule.done) < schedule.total:
            raise CassinoError("arena_journal.closed", path=journal.name, deals=schedule.whole_deals())
        warnings.warn(EarlierResults("arena_journal.earlier", path=journal.name), stacklevel=3)
    return journal


def _identity(entrants: list[Entrant], settings: Settings) -> dict[str, Any]:
    """What two runs must share for one to go on from the other. The number of deals may differ."""
    return {
        "cassino": settings.installation,
        "bots": [entrant.identity(settings) for entrant in entrants],
        "contents": [entrant.contents(settings) for entrant in entrants],
        "terms": settings.terms.to_json(),
        "seed": settings.seed,
        "limits": [settings.move_limit, settings.start_limit],
    }


class _Schedule:
    def __init__(self, entrants: list[Entrant], settings: Settings, records: Path | None) -> None:
        self.entrants, self._settings, self._records = entrants, settings, records
        self._pairs = list(itertools.combinations(range(len(entrants)), 2))
        self.total = len(self._pairs) * settings.deals
        self.done: dict[tuple[Pair, int], DealResult] = {}
        self._pace: dict[Pair, float] = {}
        if records:
            records.mkdir(parents=True, exist_ok=True)

    def resume(self, results: Iterable[DealResult]) -> None:
        """Count these as done, but for any whose records are wanted and missing."""
        for result in results:
            pair, deal = result.pair, result.deal
            if pair not in self._pairs or not 1 <= deal <= self._settings.deals:
                continue
            if not self._records or all(self._record_path(pair, deal, game).exists() for game in (1, 2)):
                self.done[pair, deal] = result

    def whole_deals(self) -> int:
        """How many deals, from the first, every pair has played."""
        return next(
            n for n in itertools.count() if any((pair, n + 1) not in self.done for pair in self._pairs)
        )

    def batches(self, pool: Pool) -> Iterator[Batch]:
        """The pairs take turns, each batch sized by that pair's pace so far and shrinking near the end."""
        queue = deque((pair, self._deals_left(pair)) for pair in self._pairs)
        left = self.total - len(self.done)
        while queue:
            pair, deals = queue.popleft()
            pace = self._pace.get(pair, _LONGEST_BATCH)
            seconds = min(_LONGEST_BATCH, max(_SHORTEST_BATCH, pace * left / (3 * pool.size)))
            if chosen := tuple(itertools.islice(deals, max(1, int(seconds / pace)))):
                left -= len(chosen)
                queue.append((pair, deals))
                yield Batch(self._settings, pair, (self.entrants[pair[0]], self.entrants[pair[1]]), chosen)

    def accept(self, played: Played) -> None:
        pair = played.results[0].pair
        self._pace[pair] = max(played.pace, 1e-4)
        for (deal, game), text in played.records.items():
            self._record_path(pair, deal, game).write_text(text, encoding="utf-8")
        self.done.update(((pair, result.deal), result) for result in played.results)

    def record_files(self) -> list[tuple[int, int, Path]]:
        """The deal, the game and the record of all that is done, in order."""
        done = sorted(self.done)
        return [(deal, game, self._record_path(pair, deal, game)) for pair, deal in done for game in (1, 2)]

    def _deals_left(self, pair: Pair) -> Iterator[int]:
        return (deal for deal in range(1, self._settings.deals + 1) if (pair, deal) not in self.done)

    def _record_path(self, pair: Pair, deal: int, game: int) -> Path:
        assert self._records is not None
        slugs = (f"{index + 1}-" + re.sub(r"\W+", "_", self.entrants[index].name)[:30] for index in pair)
        return self._records / f"{'-v-'.join(slugs)}-deal{deal:04}-game{game}.txt"
