"""Tells one installation's referee and bots from another's, even at the same version."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


@cache
def fingerprint() -> str:
    """Results count as one experiment only while this stays the same."""
    digest = hashlib.sha256()
    for pattern in ("core/**/*.py", "bots/**/*.py", "bots/*.npz", "envs/*.py", "arena/running/games.py"):
        for file in sorted(_PACKAGE.glob(pattern), key=Path.as_posix):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
