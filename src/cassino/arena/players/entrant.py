"""A player made ready to send to workers."""

import base64
import hashlib
import itertools
import os
import pickletools
import re
import shutil
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cassino.arena.bot_files import CODE, WEIGHTS, digest_of, named_in
from cassino.arena.players.player import Player, command_of, kind_of
from cassino.arena.settings import Settings
from cassino.core.errors import CassinoError


@dataclass(frozen=True)
class Entrant:
    """`source` is {"name": text} or {"pickle": text}: no worker or scheduler ever imports an outside bot.

    `key` is new for each tournament, so that a lasting worker never reuses an earlier one's process.
    """

    name: str
    kind: str
    source: dict[str, str]
    budget: dict[str, Any]
    key: str

    @classmethod
    def of(cls, player: Player, name: str) -> "Entrant":
        source = (
            {"name": player.bot} if isinstance(player.bot, str) else {"pickle": _pickled(player.bot, name)}
        )
        weights = player.weights and str(Path(player.weights).absolute())
        budget = {"seconds": player.seconds, "effort": player.effort, "weights": weights}
        given = {what: amount for what, amount in budget.items() if amount is not None}
        return cls(name, kind_of(player), source, given, uuid.uuid4().hex)

    def identity(self, settings: Settings) -> dict[str, Any]:
        """What must be unchanged for earlier results to count: its name, budget and named files."""
        files = {digest_of(Path(place)) for place in self._places(settings)}
        return {"name": self.name, "bot": self.source.get("name"), **self.budget, "files": sorted(files)}

    def contents(self, settings: Settings) -> list[str]:
        """Digests of the rest that can be known before it plays. A Python bot's process tells of more."""
        if "pickle" in self.source:
            return [_pickle_digest(base64.b64decode(self.source["pickle"]))]
        text, folder, sources = self.source["name"], Path(settings.folder), self._places(settings)
        if self.kind == "program":
            sources += filter(None, [shutil.which(command_of(text)[0])])
        kinds = CODE | WEIGHTS if self.kind == "program" else WEIGHTS
        return sorted({*map(digest_of, named_in(text, folder, kinds, map(Path, sources)))})

    def _places(self, settings: Settings) -> list[str]:
        text = self.source.get("name")
        if text is None or self.kind == "built_in":
            return [self.budget["weights"]] if "weights" in self.budget else []
        if self.kind == "program":
            places = command_of(text)
        else:
            module = text.rpartition(":")[0]
            stem = module.replace(".", "/")
            roots = settings.roots
            places = [module, *(f"{root}/{stem}{end}" for root in roots for end in (".py", "/__init__.py"))]
        return [place for place in places if os.path.isfile(place)]  # noqa: PTH113 (any word is safe here)


def _pickle_digest(pickled: bytes) -> str:
    """Leaves out the random number that cloudpickle gives each class, as its last argument but one."""
    digest = hashlib.sha256()
    steps = ((op.name, value) for op, value, _ in pickletools.genops(pickled) if op.name != "MEMOIZE")
    for (name, value), (following, _) in itertools.pairwise(steps):
        if not (following == "NONE" and isinstance(value, str) and re.fullmatch("[0-9a-f]{32}", value)):
            digest.update(name.encode() + (value if isinstance(value, bytes) else ascii(value).encode()))
    return digest.hexdigest()[:16]


def _pickled(factory: object, name: str) -> str:
    import cloudpickle

    try:
        return base64.b64encode(cloudpickle.dumps(factory)).decode()
    except Exception as error:
        raise CassinoError("arena_bot.unpicklable", bot=name, cause=str(error)) from error
