"""Which steps may come next while a move is spelled."""

from functools import lru_cache
from itertools import chain, islice

from cassino.core.cards.move import Move
from cassino.core.cards.pack import bits_of, build_bit
from cassino.core.errors import IllegalMove
from cassino.core.hand.view import View
from cassino.core.referee.legal import move_families, moves_of
from cassino.core.referee.selection import refusal_of
from cassino.envs.actions import TRAIL, action_of, actions_of, item_of, move_of, verb_action
from cassino.envs.completion import can_complete
from cassino.i18n.text import quoted

# A family with more moves than this is never listed: a crowded table has billions.
LISTED = 48

_actions_of = lru_cache(maxsize=1 << 14)(actions_of)


class Spelling:
    """One seat's move in the making. It is worked out from a view, so it can tell nothing hidden."""

    def __init__(self, view: View, listed: int = LISTED) -> None:
        self.steps: tuple[int, ...] = ()
        self._situation = view.situation()
        self._played = self._taken = 0
        self._listed: list[tuple[int, ...]] = []
        # For each large family, a move that stands for it: what all its members have in common.
        self._stems: list[Move] = []
        for family in move_families(self._situation):
            moves = moves_of(family)
            first = list(islice(moves, listed + 1))
            if len(first) > listed and self._takes_sums(stem := Move(*family[:4])):
                self._stems.append(stem)
            else:
                self._listed += map(_actions_of, chain(first, moves))
        self.offered = self._next_steps()

    def add(self, action: int) -> Move | None:
        """Takes one step, and returns the move if that was its verb."""
        if action not in self.offered:
            raise IllegalMove("illegal_step", action=quoted(action), offered=tuple(self.offered))
        if action >= TRAIL:
            return move_of(action, self._played, self._taken)
        item = item_of(action)
        if item & self._situation.hand:
            self._played |= item
        else:
            self._taken |= item
        self._listed = [steps for steps in self._listed if steps[len(self.steps)] == action]
        self._stems = [stem for stem in self._stems if stem.played == self._played]
        self.steps += (action,)
        self.offered = self._next_steps()
        return None

    def _takes_sums(self, stem: Move) -> bool:
        """Trails, unvalued courts and several cards taking a build make only small families."""
        valued = stem.played & self._situation.values.valued
        return stem.verb != "trail" and valued.bit_count() == 1

    def _next_steps(self) -> list[int]:
        depth = len(self.steps)
        offered = {steps[depth] for steps in self._listed}
        situation, taken = self._situation, self._taken
        for stem in self._stems:
            if not depth:
                offered.add(action_of(stem.played))
                continue
            if refusal_of(situation, stem._replace(taken=taken)) is None:
                offered.add(verb_action(stem.verb, stem.value))
            items = situation.table | sum(build_bit(build.value) for build in situation.builds)
            later = items >> taken.bit_length() << taken.bit_length()
            for item in bits_of(later):
                later ^= item
                if action_of(item) not in offered and can_complete(situation, stem, taken | item, later):
                    offered.add(action_of(item))
        return sorted(offered)
