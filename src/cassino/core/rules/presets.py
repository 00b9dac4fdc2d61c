"""The named rule sets. A record names its preset, so a released one never changes."""

Setting = str | bool
Settings = dict[str, Setting]

_OPEN_PLAY: Settings = {"opening": "as_dealt", "must_capture": "off", "extend": "anyone"}
_CLASSIC = _OPEN_PLAY | {"courts": "pair_only", "refill": "deal", "sweeps": "none"}
_NORDIC = _CLASSIC | {"courts": "valued", "builds": "off"}
_ROYAL = _CLASSIC | {"courts": "valued", "high_cards": "ace"}
_FINNISH: Settings = _NORDIC | {
    "high_cards": "finnish",
    "sweeps": "while_stock",
    "cancel_sweeps": True,
    "scoring": "finnish",
}
_NORDIC_BUILDING: Settings = _FINNISH | {"builds": "multiple", "sweeps": "every"}

# Each preset's differences from `strict`.
PRESETS: dict[str, Settings] = {
    "strict": {},
    "casual": _OPEN_PLAY | {"take_builds": "several_cards", "sweeps": "every"},
    "classic": _CLASSIC,
    "royal": _ROYAL,
    "draw": _CLASSIC | {"refill": "draw"},
    "spade": _CLASSIC | {"scoring": "spade"},
    "finnish": _FINNISH,
    "swedish": _NORDIC | {"high_cards": "ace", "sweeps": "every", "scoring": "swedish"},
    "by_the_book": {"opening": "covered", "build_duty": "at_once"},
    "finnish_pot": _FINNISH | {"ties": "carry", "sweep_limit": "10"},
    "misere": _FINNISH | {"must_capture": "all", "ending": "lowest"},
    "byggkasino": _NORDIC_BUILDING | {"cancel_sweeps": False, "scoring": "standard"},
    "danish": _NORDIC_BUILDING
    | {"own_builds": "one", "clearing_card": "five_of_spades", "scoring": "swedish"},
    "dominican": _ROYAL
    | {
        "must_capture": "pairs",
        "raises": "not_own",
        "sweeps": "every",
        "cancel_sweeps": True,
        "ending": "dominican",
    },
}
TARGETS = {"spade": 61, "finnish": 16, "swedish": 16, "finnish_pot": 16, "misere": 16}
USUAL_TARGET = 21
