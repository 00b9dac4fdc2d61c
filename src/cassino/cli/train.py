"""`cassino train`: the self-play that made the shipped weights, on all cores or on a cluster."""

import math
from pathlib import Path
from typing import Annotated

import typer

from cassino.cli.arena import SchedulerOption, WorkersOption, check_writable
from cassino.cli.common import say
from cassino.core.errors import CassinoError
from cassino.i18n.text import printable


def run(
    output: Annotated[Path, typer.Option("--output", metavar="FILE", help=say("cli.train.output"))],
    seed: Annotated[int, typer.Option("--seed", metavar="N", help=say("cli.train.seed"))] = 1,
    scale: Annotated[float, typer.Option("--scale", metavar="X", help=say("cli.train.scale"))] = 1.0,
    start: Annotated[
        Path | None, typer.Option("--start", metavar="FILE", help=say("cli.train.start"))
    ] = None,
    new_rules_only: Annotated[
        bool, typer.Option("--new-rules-only", help=say("cli.train.new_rules_only"))
    ] = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    if not 0 < scale < math.inf:
        raise CassinoError("arena_number.positive", setting="scale", value=scale)
    if new_rules_only and not start:
        raise CassinoError("bad_weights.no_start")
    check_writable(output)

    from cassino.arena import Pool
    from cassino.bots import weights
    from cassino.bots.training import self_play

    known = weights.load(start) if start else None
    with Pool(workers, scheduler) as pool:
        networks = self_play.train(
            seed=seed, scale=scale, map=pool.map, report=print, start=known, new_rules_only=new_rules_only
        )
    weights.save(networks, output)
    print(say("arena.trained", path=printable(str(output))))
