"""The switches, and a rule set made of them."""

from dataclasses import dataclass
from typing import Any, Self

from cassino.core.errors import InvalidRules
from cassino.core.rules.presets import PRESETS, TARGETS, USUAL_TARGET, Setting
from cassino.i18n.text import plain, quoted

SWITCHES: dict[str, tuple[Setting, ...]] = {
    "courts": ("valued", "pair_only"),
    "court_takes": ("one", "one_or_three", "any"),
    "high_cards": ("none", "ace", "finnish"),
    "refill": ("draw", "deal"),
    "opening": ("clean", "as_dealt"),
    "must_capture": ("any", "played_card", "off"),
    "builds": ("multiple", "single", "off"),
    "extend": ("own_side", "anyone"),
    "backing": ("own", "partner"),
    "take_builds": ("one_card", "several_cards"),
    "builds_in_sums": (False, True),
    "sweeps": ("final_play", "every", "while_stock", "none"),
    "cancel_sweeps": (False, True),
    "leftovers": ("last_capturer", "unscored"),
    "scoring": ("standard", "spade", "finnish", "swedish"),
}


def spelled(setting: Setting) -> str:
    """A switch's value as it is typed: booleans are `true` and `false`."""
    return str(setting).lower()


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A rule set: one attribute a switch, and the `name` of the preset that it started from."""

    name: str = "strict"
    courts: str = "valued"
    court_takes: str = "one"
    high_cards: str = "none"
    refill: str = "draw"
    opening: str = "clean"
    must_capture: str = "any"
    builds: str = "multiple"
    extend: str = "own_side"
    backing: str = "own"
    take_builds: str = "one_card"
    builds_in_sums: bool = False
    sweeps: str = "final_play"
    cancel_sweeps: bool = False
    leftovers: str = "last_capturer"
    scoring: str = "standard"

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", _read_preset(self.name))
        for switch in SWITCHES:
            object.__setattr__(self, switch, _read_setting(switch, getattr(self, switch)))
        if self.high_cards != "none" and self.courts != "valued":
            raise InvalidRules("conflicting_switches", value=self.high_cards)

    @classmethod
    def preset(cls, name: str = "strict", /, **switches: object) -> Self:
        """A preset, with any switches changed."""
        name = _read_preset(name)
        settings: dict[str, Any] = dict(PRESETS[name])
        for typed, setting in switches.items():
            if _word(typed) not in SWITCHES:
                raise InvalidRules("unknown_switch", switch=quoted(typed), choices=", ".join(SWITCHES))
            settings[_word(typed)] = setting
        return cls(name=name, **settings)

    @property
    def target(self) -> int:
        """The preset's usual winning score."""
        return TARGETS.get(self.name, USUAL_TARGET)

    def switches(self) -> dict[str, Setting]:
        """Every switch with its value."""
        return {switch: getattr(self, switch) for switch in SWITCHES}

    def changes(self) -> dict[str, Setting]:
        """The switches that differ from the preset."""
        preset = PRESETS[self.name]
        return {
            switch: setting
            for switch, setting in self.switches().items()
            if setting != preset.get(switch, SWITCHES[switch][0])
        }

    def __str__(self) -> str:
        return " ".join([self.name, *(f"{switch}={spelled(to)}" for switch, to in self.changes().items())])

    def __repr__(self) -> str:
        changes = "".join(f", {switch}={setting!r}" for switch, setting in self.changes().items())
        return f"Rules.preset({self.name!r}{changes})"


def read_settings(settings: list[str]) -> dict[str, str]:
    """Switches typed as `switch=value`, one or several to a string."""
    switches: dict[str, str] = {}
    joined = "=".join(part.strip() for part in plain(" ".join(settings)).split("="))
    for typed in joined.replace(",", " ").split():
        switch, equals, value = typed.partition("=")
        if not equals:
            raise InvalidRules("unreadable_setting", text=quoted(typed))
        switches[switch] = value
    return switches


def _word(typed: object) -> str:
    return plain(str(typed)).strip().lower().replace("-", "_")


def _read_preset(name: object) -> str:
    if _word(name) not in PRESETS:
        raise InvalidRules("unknown_preset", preset=quoted(name), choices=", ".join(PRESETS))
    return _word(name)


def _read_setting(switch: str, typed: object) -> Setting:
    settings = {spelled(setting): setting for setting in SWITCHES[switch]}
    if not isinstance(typed, str | bool) or _word(typed) not in settings:
        raise InvalidRules("unknown_setting", switch=switch, value=quoted(typed), choices=", ".join(settings))
    return settings[_word(typed)]
