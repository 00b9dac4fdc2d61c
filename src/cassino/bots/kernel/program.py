"""The entries that the search calls through an evaluator. They are compiled as one, for either target."""

from collections.abc import Callable

from cassino.bots.kernel.compiler.cache import cached
from cassino.bots.kernel.compiler.calls import Module

_WRITING_SHARE = 0.7  # of a first compile; LLVM takes the rest


def llvm_code(report: Callable[[float], object] = float) -> Module:
    """`report` is told the share of a whole compile that is done."""
    return cached(__name__, lambda: _write(report))


def _write(report: Callable[[float], object]) -> Module:
    from cassino.bots.kernel.compiler import drafts  # Only a first run loads Numba.
    from cassino.bots.kernel.search import beliefs, clues, endgame, futures, playouts

    entries = (
        *(playouts.list_candidates, playouts.rate_candidates, playouts.play_out, endgame.solve_moves),
        *(clues.retrace, beliefs.imagine, futures.play_to_end, futures.weigh_draw),
    )
    return drafts.write(
        {each.function: each.parameters for each in entries}, lambda share: report(_WRITING_SHARE * share)
    )
