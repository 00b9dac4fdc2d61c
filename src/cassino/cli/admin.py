"""`cassino admin`: look into the server's database and remove things from it, also while it runs."""

from datetime import datetime
from typing import Annotated

import typer

from cassino.cli.common import JsonOption, print_json, say
from cassino.cli.parser_words import Command, Group
from cassino.cli.serve import DatabaseOption, usual_database
from cassino.i18n.text import printable

group = typer.Typer(cls=Group, rich_markup_mode=None)


@group.callback(invoke_without_command=True)
def _help(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@group.command(cls=Command, help=say("cli.admin.counts"))
def counts(database: DatabaseOption = None, as_json: JsonOption = False) -> None:
    from cassino.server.admin import actions

    found = actions.counts(database or usual_database())
    if as_json:
        print_json(found)
    else:
        for name, number in found.items():
            print(say(f"cli.admin.count.{name}", number=f"{number:,}"))


@group.command(cls=Command, help=say("cli.admin.find"))
def find(
    text: Annotated[
        str, typer.Argument(metavar="[TEXT]", help=say("cli.admin.text"), show_default=False)
    ] = "",
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    from cassino.server.admin import actions

    found = actions.find(database or usual_database(), text)
    if as_json:
        print_json([each._asdict() for each in found])
        return
    for each in found:
        changed = f"{datetime.fromtimestamp(each.updated):%Y-%m-%d %H:%M}"
        status = say(f"cli.admin.status.{each.kind}.{each.status}")
        print(printable(each.id), changed, status, printable(", ".join(each.names)), sep="  ")
    if not found:
        print(say("cli.admin.nothing"))


@group.command(cls=Command, help=say("cli.admin.delete"))
def delete(
    thing: Annotated[str, typer.Argument(metavar="ID", help=say("cli.admin.id"))],
    database: DatabaseOption = None,
) -> None:
    from cassino.server.admin import actions

    actions.delete(database or usual_database(), thing)
    print(say("cli.admin.deleted"))


@group.command(cls=Command, help=say("cli.admin.erase"))
def erase(
    name: Annotated[str, typer.Argument(metavar="NAME", help=say("cli.admin.name"))],
    only: Annotated[str | None, typer.Option("--only", metavar="ID", help=say("cli.admin.only"))] = None,
    database: DatabaseOption = None,
) -> None:
    from cassino.server.admin import actions

    print(say("cli.admin.erased", count=actions.erase(database or usual_database(), name, only)))


@group.command(cls=Command, help=say("cli.admin.lobby"))
def lobby(
    club: Annotated[str, typer.Argument(metavar="ID", help=say("cli.admin.lobby_id"))],
    database: DatabaseOption = None,
) -> None:
    from cassino.server.admin import actions

    is_closing = club.lower() == "none"
    actions.open_lobby(database or usual_database(), None if is_closing else club)
    print(say("cli.admin.lobby_closed" if is_closing else "cli.admin.lobby_opened"))
