"""`cassino relays`: check the relays that carry a site's games between friends."""

from typing import Annotated

import typer

from cassino.cli.common import JsonOption, print_json, say
from cassino.i18n.text import printable

RelayOption = Annotated[
    list[str] | None, typer.Option("--relay", metavar="URL", help=say("cli.relays.relay"))
]


def run(relays: RelayOption = None, as_json: JsonOption = False) -> None:
    from cassino.device.site.relays import DEFAULT_RELAYS, try_relays

    trials = try_relays(relays or DEFAULT_RELAYS)
    if as_json:
        print_json({"relays": [trial._asdict() for trial in trials]})
    else:
        for trial in trials:
            print(printable(say(f"cli.relays.outcome.{trial.outcome}", **trial._asdict())))
    if any(trial.outcome != "works" for trial in trials):
        raise typer.Exit(1)
