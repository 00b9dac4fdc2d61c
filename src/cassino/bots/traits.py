"""What a network is told of the rules. A file of weights knows each trait by name, so more can be added."""

from cassino.core.rules.awards import AWARDS, award_named
from cassino.core.rules.seating import PLAYER_COUNTS, Seating
from cassino.core.rules.switches import PLAY_SWITCHES, SWITCHES, Rules, spelled

# The opening is past by the time a network plays. Of the count's switches, these change what a move is worth.
_SWITCHES = (*(switch for switch in PLAY_SWITCHES if switch != "opening"), "sweeps", "leftovers", "scoring")
_PRICED = tuple(award.name for award in AWARDS if award.switch)
# A network that has not learned the first of a pair plays it as the second, which it is told as well.
_NEAREST = {"players=5": "players=4", "players=6": "players=4", "high_cards=either": "high_cards=ace"}

TRAITS = (
    "always",
    "partnerships",
    *(f"players={players}" for players in PLAYER_COUNTS[1:]),
    *(f"{switch}={spelled(setting)}" for switch in _SWITCHES for setting in SWITCHES[switch][1:]),
    *(f"{award}:{price}" for award in _PRICED for price in ("less", "more")),  # than its scheme gives it
)


def traits_of(rules: Rules, seating: Seating, sweeps_closed: bool) -> list[int]:
    """The places in `TRAITS` of those that hold."""
    settings = rules.switches() | ({"sweeps": "none"} if sweeps_closed else {})
    names = {"always", f"players={seating.players}", *["partnerships"] * seating.partnerships}
    names |= {f"{switch}={spelled(setting)}" for switch, setting in settings.items()}
    usual = Rules(scoring=rules.scoring)
    for award in _PRICED:
        if change := award_named(rules, award).points - award_named(usual, award).points:
            names.add(f"{award}:{'more' if change > 0 else 'less'}")
    names |= {nearest for name, nearest in _NEAREST.items() if name in names}
    return [place for place, name in enumerate(TRAITS) if name in names]


def setting_of(trait: str) -> dict[str, str]:
    """The switch that gives a trait, with its value; none for a trait of the seating or of prices."""
    switch, _, setting = trait.partition("=")
    return {switch: setting} if switch in SWITCHES else {}
