"""`cassino site`: write the game as static files, which need no server."""

from pathlib import Path
from typing import Annotated

import typer

from cassino.cli.common import say
from cassino.cli.relays import RelayOption
from cassino.i18n.text import printable


def run(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=say("cli.site.folder"))],
    server: Annotated[
        str | None, typer.Option("--server", metavar="URL", help=say("cli.site.server"))
    ] = None,
    relays: RelayOption = None,
) -> None:
    from cassino.device.site.build import build_site
    from cassino.device.site.relays import DEFAULT_RELAYS

    def tell(step: str) -> None:
        print(say(f"cli.site.step.{step}"), flush=True)

    size = build_site(folder.expanduser(), server or None, tell, relays or DEFAULT_RELAYS)
    print(say("cli.site.done", folder=printable(str(folder)), size=f"{size / 1e6:.1f}"))
