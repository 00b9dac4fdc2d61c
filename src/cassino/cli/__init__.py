"""The `cassino` command."""

import sys


def main() -> None:
    """The entry point. Help texts are made at import, so the language is settled first."""
    from cassino.cli.language import settle_language

    arguments = settle_language(sys.argv[1:])

    from cassino.cli.app import run

    sys.exit(run(arguments))
