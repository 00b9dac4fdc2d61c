"""`cassino arena`: a match between two bots, or a round robin of more."""

import os
import sys
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cassino import bots
from cassino.cli.common import (
    JsonOption,
    PresetOption,
    SetOption,
    data_folder,
    language,
    print_json,
    rules_from,
    say,
)
from cassino.core.errors import CassinoError
from cassino.i18n.text import printable

if TYPE_CHECKING:
    from cassino.arena import Forfeit

_INTERRUPTED = 130


def _option(name: str, metavar: str | None = None) -> Any:
    return typer.Option("--" + name.replace("_", "-"), metavar=metavar, help=say(f"cli.arena.{name}"))


def _bot_names(incomplete: str) -> list[str]:
    return [name for name in bots.NAMES if name.startswith(incomplete)]


WorkersOption = Annotated[int | None, _option("workers", "N")]
SchedulerOption = Annotated[str | None, _option("scheduler", "ADDRESS")]


def run(
    entries: Annotated[
        list[str], typer.Argument(metavar="BOT", help=say("cli.arena.bots"), autocompletion=_bot_names)
    ],
    preset: PresetOption = "strict",
    settings: SetOption = None,
    players: Annotated[int, _option("players", "N")] = 2,
    partnerships: Annotated[
        bool | None, typer.Option("--partnerships/--no-partnerships", help=say("cli.arena.partnerships"))
    ] = None,
    target: Annotated[int | None, _option("target", "POINTS")] = None,
    deals: Annotated[int, _option("deals", "N")] = 200,
    seed: Annotated[int, _option("seed", "N")] = 1,
    effort: Annotated[int | None, _option("effort", "N")] = None,
    seconds: Annotated[float | None, _option("seconds", "S")] = None,
    move_limit: Annotated[float, _option("move_limit", "S")] = 5,
    start_limit: Annotated[float, _option("start_limit", "S")] = 30,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
    csv: Annotated[Path | None, _option("csv", "FILE")] = None,
    chart: Annotated[Path | None, _option("chart", "FILE.svg")] = None,
    records: Annotated[Path | None, _option("records", "FOLDER")] = None,
    data: Annotated[Path | None, _option("data", "FILE.parquet")] = None,
    journal: Annotated[Path | None, _option("journal", "FILE")] = None,
    fresh: Annotated[bool, _option("fresh")] = False,
) -> None:
    from cassino import arena
    from cassino.arena.players.player import read_player, with_budget

    rules = rules_from(preset, settings)
    entered = [with_budget(read_player(entry), seconds, effort) for entry in entries]
    if chart and chart.suffix.lower() != ".svg":
        raise CassinoError("arena_chart", path=printable(str(chart)))
    csv_to_screen = str(csv) == "-"
    if csv_to_screen and as_json:
        raise CassinoError("arena_two_outputs")
    for file in filter(None, [None if csv_to_screen else csv, chart, data]):
        check_writable(file)
    journal = journal or _own_journals()
    with _Watcher(resumable=journal is not None) as watcher, warnings.catch_warnings():
        warnings.showwarning = watcher.warning
        result = arena.tournament(
            entered,
            rules=rules,
            players=players,
            partnerships=partnerships,
            target=target,
            deals=deals,
            seed=seed,
            move_limit=move_limit,
            start_limit=start_limit,
            workers=workers,
            scheduler=scheduler,
            journal=journal,
            fresh=fresh,
            records=records,
            data=data,
            progress=watcher.progress,
            on_forfeit=watcher.forfeit,
        )
    if as_json:
        print_json(result.to_json(language()))
    elif csv_to_screen:
        print(result.to_csv().replace("\r\n", "\n"), end="")
    else:
        print(result.text(language()))
    if csv and not csv_to_screen:
        csv.write_text(result.to_csv(), encoding="utf-8-sig", newline="")  # The mark is for Excel.
    if chart:
        chart.write_text(result.to_svg(language()), encoding="utf-8")


def check_writable(file: Path) -> None:
    """Finds out before the long wait, not after it, and leaves the file as it was."""
    existed = file.exists() or file.is_symlink()
    if not file.parent.exists():
        file.parent.mkdir(parents=True)
    file.open("a").close()
    if not existed:
        file.unlink()


def _own_journals() -> Path | None:
    """Where every run is kept until it ends. A machine with nowhere to write just goes without."""
    try:
        folder = data_folder() / "arena"
        check_writable(folder / f"probe-{os.getpid()}")
    except (OSError, CassinoError):
        return None
    return folder


class _Watcher:
    """The progress bar and the news, all on standard error."""

    def __init__(self, resumable: bool) -> None:
        from rich import progress
        from rich.console import Console

        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._bar = progress.Progress(
            say("arena.progress"),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            disable=not sys.stderr.isatty(),
        )
        self._resumable = resumable
        self._count: dict[str, int] = {}
        self._told: set[tuple[str, str]] = set()

    def progress(self, done: int, total: int) -> None:
        if not self._count:
            self._task = self._bar.add_task("", total=total, completed=done)
            if 0 < done < total:
                self._console.print(say("arena.resuming", done=done, total=total))
        self._count = {"done": done, "total": total}
        self._bar.update(self._task, completed=done)

    def forfeit(self, forfeit: "Forfeit") -> None:
        """Tells each bot's first fault of a kind at once, so that nobody waits out a broken match."""
        if (forfeit.bot, forfeit.code) not in self._told:
            self._told.add((forfeit.bot, forfeit.code))
            self._console.print(forfeit.message(language()))

    def warning(self, message: Warning | str, *place: Any, **more: Any) -> None:
        self._console.print(
            message.message(language()) if isinstance(message, CassinoError) else str(message)
        )

    def __enter__(self) -> "_Watcher":
        self._bar.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if not self._bar.disable:
            self._bar.stop()
        if kind is KeyboardInterrupt:
            if self._resumable and self._count.get("done"):
                self._console.print(say("arena.interrupted", **self._count))
            raise typer.Exit(_INTERRUPTED)
