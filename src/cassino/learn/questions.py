"""The switches as a family would go through them: a few questions first, then the rest in groups."""

from typing_extensions import TypedDict

from cassino.core.rules.awards import awards_of
from cassino.core.rules.switches import SWITCHES, Rules


class Question(TypedDict):
    """A switch, and those of its values to choose among."""

    name: str
    values: list[str]


# What families most often differ on.
QUESTIONS = ("take_builds", "must_capture", "opening", "leftovers")
# And what accounts of one preset differ on, which is asked before all else.
FIRST_QUESTIONS = {"danish": Question(name="high_cards", values=["either", "finnish"])}
_BUILDING = ("extend", "backing", "raises", "raise_with", "own_builds", "build_duty", "builds_in_sums")
_GROUPS = {
    "cards": ("courts", "court_takes", "high_cards", "refill"),
    "building": ("builds", *_BUILDING),
    "clearing": ("sweeps", "cancel_sweeps", "sweep_limit", "clearing_card"),
    "points": ("scoring", *(switch for switch in SWITCHES if switch.endswith("_points")), "ties"),
    "ending": ("ending",),
}
_PLACED = {*QUESTIONS, *(switch for group in _GROUPS.values() for switch in group)}
GROUPS = {**_GROUPS, "other": tuple(switch for switch in SWITCHES if switch not in _PLACED)}
# A switch that is refused, at any but its first value, unless another has this value.
REQUIRES = {"high_cards": ("courts", "valued")}


def idle_switches(rules: Rules) -> list[str]:
    """The switches whose value makes no difference under these rules."""
    idle_when = {
        ("court_takes",): rules.courts == "valued",
        ("take_builds", *_BUILDING): rules.builds == "off",
        ("raise_with",): rules.raises == "none",
        ("cancel_sweeps", "sweep_limit"): rules.sweeps == "none",
        ("ties",): not any(award.contest for award in awards_of(rules)),
    }
    idle = {switch for switches, holds in idle_when.items() if holds for switch in switches}
    return [switch for switch in SWITCHES if switch in idle]
