"""The switches, and a rule set made of them."""

from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from typing import Any, Self, cast

from cassino.core.errors import InvalidRules
from cassino.core.rules.presets import PRESETS, TARGETS, USUAL_TARGET, Setting
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import plain, quoted

HIGHEST_SWEEP_LIMIT = 60
_POINTS = ("usual", *map(str, range(6)))


def _switch(*settings: Setting) -> Any:
    """Declares a switch by its values. The first is `strict`'s."""
    return field(default=settings[0], metadata={"settings": settings, "of_play": True})


def _count_switch(*settings: Setting) -> Any:
    """Declares a switch that changes the score, and never which moves are legal."""
    return field(default=settings[0], metadata={"settings": settings, "of_play": False})


def spelled(setting: Setting) -> str:
    """A switch's value as it is typed: booleans are `true` and `false`."""
    return str(setting).lower()


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A rule set: one attribute a switch, and the `name` of the preset that it started from."""

    name: str = "strict"
    courts: str = _switch("valued", "pair_only")
    court_takes: str = _switch("one", "one_or_three", "any")
    high_cards: str = _switch("none", "ace", "finnish", "either")
    refill: str = _switch("draw", "deal")
    opening: str = _switch("clean", "as_dealt", "covered")
    must_capture: str = _switch("any", "played_card", "off", "pairs", "all")
    builds: str = _switch("multiple", "single", "off")
    extend: str = _switch("own_side", "anyone")
    backing: str = _switch("own", "partner")
    take_builds: str = _switch("one_card", "several_cards")
    builds_in_sums: bool = _switch(False, True)
    sweeps: str = _count_switch("final_play", "every", "while_stock", "none")
    cancel_sweeps: bool = _count_switch(False, True)
    leftovers: str = _count_switch("last_capturer", "unscored")
    scoring: str = _count_switch("standard", "spade", "finnish", "swedish")
    raises: str = _switch("any", "not_own", "none")
    raise_with: str = _switch("played_card", "loose_cards")
    own_builds: str = _switch("any", "one")
    build_duty: str = _switch("no_trail", "at_once", "none")
    clearing_card: str = _switch("none", "five_of_spades")
    cards_points: str = _count_switch(*_POINTS)
    spades_points: str = _count_switch(*_POINTS)
    big_points: str = _count_switch(*_POINTS)
    little_points: str = _count_switch(*_POINTS)
    ace_points: str = _count_switch(*_POINTS)
    last_points: str = _count_switch(*_POINTS)
    ties: str = _count_switch("usual", "split", "carry")
    sweep_limit: str = _count_switch("none", *map(str, range(HIGHEST_SWEEP_LIMIT + 1)))
    ending: str = _count_switch("highest", "lowest", "in_order", "count_out", "dominican")

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", _read_preset(self.name))
        settings = vars(self)
        for switch, choices in SWITCHES.items():
            if settings[switch] is not choices[0]:
                settings[switch] = _read_setting(switch, settings[switch])
        if self.high_cards != "none" and self.courts != "valued":
            raise InvalidRules("conflicting_switches", value=self.high_cards)

    @classmethod
    def preset(cls, name: str = "strict", /, **switches: object) -> Self:
        """A preset, with any switches changed."""
        name = _read_preset(name)
        if not switches and cls is Rules:
            return cast(Self, _unchanged(name))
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

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Of numbers, as the hash of a text would be wrong in the next process that unpickles this.
        return hash(tuple(SWITCHES[switch].index(setting) for switch, setting in self.switches().items()))

    def __str__(self) -> str:
        return " ".join([self.name, *(f"{switch}={spelled(to)}" for switch, to in self.changes().items())])

    def __repr__(self) -> str:
        changes = "".join(f", {switch}={setting!r}" for switch, setting in self.changes().items())
        return f"Rules.preset({self.name!r}{changes})"


SWITCHES: dict[str, tuple[Setting, ...]] = {
    each.name: each.metadata["settings"] for each in fields(Rules) if each.metadata
}
PLAY_SWITCHES = tuple(each.name for each in fields(Rules) if each.metadata.get("of_play"))
_SPELLINGS = {switch: {spelled(each): each for each in settings} for switch, settings in SWITCHES.items()}


@cache
def _unchanged(name: str) -> Rules:
    """One object a preset, which whatever is remembered by rule set finds without comparing switches."""
    settings: dict[str, Any] = PRESETS[name]
    return Rules(name=name, **settings)


def setting_in_words(switch: str, setting: Setting) -> Phrase:
    """The sentence that says what a switch's value means. All of a switch's numbers share one."""
    word = spelled(setting)
    return (
        Phrase(f"setting.{switch}.number", count=int(word))
        if word.isdigit()
        else Phrase(f"setting.{switch}.{word}")
    )


def choices_of(switch: str) -> list[str]:
    """A switch's values for a person to read, with its numbers as one range."""
    numbers = [word for word in _SPELLINGS[switch] if word.isdigit()]
    words = [word for word in _SPELLINGS[switch] if not word.isdigit()]
    return [*words, f"{numbers[0]}-{numbers[-1]}"] if numbers else words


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
    settings = _SPELLINGS[switch]
    if type(typed) is str and typed in settings:
        return settings[typed]
    is_small_number = isinstance(typed, int) and abs(typed) <= HIGHEST_SWEEP_LIMIT
    if not (is_small_number or isinstance(typed, str)) or _word(typed) not in settings:
        choices = ", ".join(choices_of(switch))
        raise InvalidRules("unknown_setting", switch=switch, value=quoted(typed), choices=choices)
    return settings[_word(typed)]
