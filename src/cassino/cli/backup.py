"""`cassino backup`: copy the server's database to one file, also while it runs."""

from pathlib import Path
from typing import Annotated

import typer

from cassino.cli.common import say
from cassino.cli.serve import DatabaseOption, usual_database
from cassino.i18n.text import printable


def run(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=say("cli.backup.file"))],
    database: DatabaseOption = None,
) -> None:
    from cassino.server.storage.backup import back_up

    count = back_up(database or usual_database(), file.expanduser())
    print(say("cli.backup.done", count=count, file=printable(str(file))))
