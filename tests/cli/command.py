"""Running `cassino` as a person would."""

import io
import os
import subprocess
import sys
from unittest.mock import patch

from cassino.cli import language
from cassino.cli.app import run

COMMAND = [sys.executable, "-m", "cassino"]


def cassino(*arguments, typed="", **environment):
    """In this process, which is many times quicker. Help is made at import, so it stays in English."""
    data = typed if isinstance(typed, bytes) else typed.encode()
    streams = [io.TextIOWrapper(io.BytesIO(held), encoding="utf-8") for held in (data, b"", b"")]
    with (
        patch.multiple(sys, stdin=streams[0], stdout=streams[1], stderr=streams[2]),
        patch.dict(os.environ, {name: str(value) for name, value in environment.items()}),
        patch.object(language, "_chosen", None),
    ):
        status = run(language.settle_language([*map(str, arguments)]))
    return subprocess.CompletedProcess(arguments, status, *map(_written, streams[1:]))


def _written(stream):
    stream.flush()
    return stream.buffer.getvalue().decode()


def cassino_process(*arguments, typed="", **environment):
    """In a process of its own, for what only that shows: imports, streams, signals and help's language."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {name: str(value) for name, value in environment.items()},
        timeout=120,
    )
