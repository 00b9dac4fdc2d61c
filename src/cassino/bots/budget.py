"""How long a player may think."""

import math
import os
from typing import NamedTuple, Self

from cassino.core.errors import CassinoError
from cassino.i18n.text import quoted


class Budget(NamedTuple):
    """A search ends with its `seconds` or its `effort`, in imagined deals. None is no limit."""

    seconds: float | None = None
    effort: int | None = None
    threads: int = 1

    @classmethod
    def checked(cls, seconds: float | None, effort: int | None, threads: int | None) -> Self:
        if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds < math.inf):
            raise CassinoError("bad_budget.seconds", value=quoted(seconds))
        for name, count in ("effort", effort), ("threads", threads):
            if count is not None and not (isinstance(count, int) and count > 0):
                raise CassinoError("bad_budget.count", name=name, value=quoted(count))
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return cls(seconds, effort, min(threads or cores, cores))

    def or_else(self, seconds: float | None, effort: int | None) -> Self:
        """This budget, or these limits if it has none."""
        return self if self.seconds or self.effort else self._replace(seconds=seconds, effort=effort)
