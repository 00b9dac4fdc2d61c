"""`cassino restore`: put a backup in the place of the server's database."""

from pathlib import Path
from typing import Annotated

import typer

from cassino.cli.common import say
from cassino.cli.serve import DatabaseOption, usual_database
from cassino.i18n.text import printable


def run(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=say("cli.restore.file"))],
    database: DatabaseOption = None,
) -> None:
    from cassino.server.storage.backup import restore

    count, aside = restore(file.expanduser(), database or usual_database())
    print(say("cli.restore.done", count=count))
    if aside:
        print(say("cli.restore.aside", folder=printable(str(aside))))
