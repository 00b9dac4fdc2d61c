"""Running `cassino` as a person would."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "cassino"]


def cassino(*arguments, typed="", **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {name: str(value) for name, value in environment.items()},
        timeout=120,
    )
