"""The named rule sets. A record names its preset, so a released one never changes."""

Setting = str | bool

_OPEN_PLAY: dict[str, Setting] = {"opening": "as_dealt", "must_capture": "off", "extend": "anyone"}
_CLASSIC = _OPEN_PLAY | {"courts": "pair_only", "refill": "deal", "sweeps": "none"}
_NORDIC = _CLASSIC | {"courts": "valued", "builds": "off"}

# Each preset's differences from `strict`.
PRESETS: dict[str, dict[str, Setting]] = {
    "strict": {},
    "casual": _OPEN_PLAY | {"take_builds": "several_cards", "sweeps": "every"},
    "classic": _CLASSIC,
    "royal": _CLASSIC | {"courts": "valued", "high_cards": "ace"},
    "draw": _CLASSIC | {"refill": "draw"},
    "spade": _CLASSIC | {"scoring": "spade"},
    "finnish": _NORDIC
    | {"high_cards": "finnish", "sweeps": "while_stock", "cancel_sweeps": True, "scoring": "finnish"},
    "swedish": _NORDIC | {"high_cards": "ace", "sweeps": "every", "scoring": "swedish"},
}
TARGETS = {"spade": 61, "finnish": 16, "swedish": 16}
USUAL_TARGET = 21
