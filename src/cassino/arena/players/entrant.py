"""A player made ready to send to workers."""

import base64
import contextlib
import hashlib
import os
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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
        files = set()
        for place in self._places(settings):
            with contextlib.suppress(OSError), Path(place).open("rb") as file:
                files.add(hashlib.file_digest(file, "sha256").hexdigest()[:16])
        return {"name": self.name, "bot": self.source.get("name"), **self.budget, "files": sorted(files)}

    def _places(self, settings: Settings) -> list[str]:
        text = self.source.get("name")
        if text is None or self.kind == "built_in":
            return [self.budget["weights"]] if "weights" in self.budget else []
        if self.kind == "program":
            places = command_of(text)
        else:
            module = text.rpartition(":")[0]
            stem = module.replace(".", "/")
            roots = (settings.folder, *settings.import_path)
            places = [module, *(f"{root}/{stem}{end}" for root in roots for end in (".py", "/__init__.py"))]
        return [place for place in places if os.path.isfile(place)]  # noqa: PTH113 (any word is safe here)


def _pickled(factory: object, name: str) -> str:
    import cloudpickle

    try:
        return base64.b64encode(cloudpickle.dumps(factory)).decode()
    except Exception as error:
        raise CassinoError("arena_bot.unpicklable", bot=name, cause=str(error)) from error
