"""Gathers the commands, and turns any bad input into one line and exit status 2."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from cassino.cli import admin
from cassino.cli.common import language, say
from cassino.cli.parser_words import Command, Group, complaint
from cassino.cli.serve import DatabaseOption, PortOption, play
from cassino.core.errors import CassinoError
from cassino.i18n.phrases import languages
from cassino.i18n.text import printable, quoted

COMMANDS = (
    *("serve", "terminal", "rules", "moves", "check", "analyse", "score"),
    *("replay", "review", "verify", "arena", "train", "backup", "restore", "site", "relays"),
)
BAD_INPUT = 2

app = typer.Typer(
    cls=Group,
    help=say("cli.about.cassino"),
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for name in COMMANDS:
    command = import_module(f"cassino.cli.{name}").run
    app.command(name, cls=Command, help=say(f"cli.about.{name}"))(command)
app.add_typer(admin.group, name="admin", help=say("cli.about.admin"))


@app.callback(invoke_without_command=True)
def _play(
    context: typer.Context,
    lan: Annotated[bool, typer.Option("--lan", help=say("cli.option.lan"))] = False,
    port: PortOption = None,
    database: DatabaseOption = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help=say("cli.option.no_browser"))] = False,
    lang: Annotated[
        str | None, typer.Option(metavar="|".join(languages()), help=say("cli.option.lang"))
    ] = None,
    version: Annotated[bool, typer.Option("--version", help=say("cli.option.version"))] = False,
) -> None:
    if lang is not None:  # a known language never gets this far
        raise CassinoError("unknown_language", lang=quoted(lang), choices=", ".join(languages()))
    if version:
        from importlib.metadata import version as version_of

        print("cassino", version_of("cassino"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        play(lan, port, database, no_browser)
    elif lan or no_browser or port is not None or database not in (None, os.environ.get("CASSINO_DATABASE")):
        raise CassinoError("options_before_command", command=context.invoked_subcommand)


def run(arguments: list[str]) -> int:
    """Runs one command line, and returns its exit status."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # a closed one reads as empty
    # Suit signs and Chinese must not crash a terminal, or a pipe, whose encoding lacks them.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        return app(arguments, prog_name="cassino", standalone_mode=False) or 0
    except CassinoError as error:
        problem = error.message(language())
    except typer.TyperException as error:
        problem = complaint(error.format_message())
    except OSError as error:
        problem = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
    print(printable(problem), file=sys.stderr)
    return BAD_INPUT
