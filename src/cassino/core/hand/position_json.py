"""A position as JSON: writing it, and reading it with every fault named."""

from collections.abc import Mapping, Sequence
from typing import Any

from cassino.core.cards.move import Build, in_words
from cassino.core.cards.notation import parse_card
from cassino.core.cards.pack import BIT, CARD, HIGHEST_VALUE, cards_of, mask_of, pretty
from cassino.core.errors import InvalidPosition, UnreadableMove
from cassino.core.referee.groups import count_groups
from cassino.core.referee.state import State, settled
from cassino.core.rules.awards import awards_of
from cassino.core.rules.endings import ScoreSoFar, score_so_far
from cassino.core.rules.seating import FEWEST_PLAYERS, MOST_PLAYERS, seating_of, sides_of
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import values_for
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import quoted

# A dealt hand never passes four cards. A set-up one may, but subsets of it are listed, so not by much.
LARGEST_HAND = 13
_FIELDS = set(State._fields) - {"rules", "began", "counted_out"} | {"score"}
_LARGEST_TOTAL = 10**18


def state_to_json(state: State) -> dict[str, Any]:
    data: dict[str, Any] = {
        "hands": [list(cards_of(hand)) for hand in state.hands],
        "table": list(cards_of(state.table)),
        "builds": [build.to_json() for build in state.builds],
        "stock": [CARD[card] for card in state.stock],
        "dealer": state.dealer,
        "turn": state.turn,
        "partnerships": state.partnerships,
        "last_capturer": state.last_capturer,
        "captured": [list(cards_of(pile)) for pile in state.captured],
        "sweeps": list(state.sweeps),
    }
    if state.covered:
        data["covered"] = list(cards_of(state.covered))
    if began := state.began:
        data["score"] = {"totals": list(began.totals), "target": began.target, "pots": dict(began.pots)}
    return data


def state_from_json(data: object, rules: Rules) -> State:
    if not isinstance(data, Mapping):
        raise _bad_field("position", data, Phrase("expected.object"))
    for field in data:
        if field not in _FIELDS:
            raise InvalidPosition("unknown_field", field=quoted(field), choices=", ".join(sorted(_FIELDS)))
    for field in ("hands", "table"):
        if data.get(field) is None:
            raise InvalidPosition("missing_field", field=field)
    given = {field: value for field, value in data.items() if value is not None}
    pack = _Pack()
    hands = tuple(
        pack.mask("hands", hand) for hand in _list("hands", given["hands"], FEWEST_PLAYERS, MOST_PLAYERS)
    )
    if max(hand.bit_count() for hand in hands) > LARGEST_HAND:
        raise InvalidPosition("hand_too_large", limit=LARGEST_HAND)
    players = len(hands)
    usual = seating_of(players)
    partnerships = _flag("partnerships", given.get("partnerships", usual.partnerships))
    if partnerships and not usual.allows_partnerships:
        raise InvalidPosition("partnerships_need_four", players=players)
    piles = _list("captured", given.get("captured") or [[]] * players, players, players)
    sweeps = _list("sweeps", given.get("sweeps") or [0] * players, players, players)
    last_capturer = given.get("last_capturer")
    state = State(
        rules=rules,
        partnerships=partnerships,
        dealer=_number("dealer", given.get("dealer", players - 1), 0, players - 1),
        turn=_number("turn", given.get("turn", 0), 0, players - 1),
        hands=hands,
        table=pack.mask("table", given["table"]),
        builds=_builds(given.get("builds", []), pack, rules, players),
        stock=tuple(BIT[card] for card in pack.cards("stock", given.get("stock", []))),
        captured=tuple(pack.mask("captured", pile) for pile in piles),
        sweeps=tuple(_number("sweeps", count, 0, len(BIT) // 2) for count in sweeps),
        last_capturer=None
        if last_capturer is None
        else _number("last_capturer", last_capturer, 0, players - 1),
        covered=pack.mask("covered", given.get("covered", [])),
        began=_score(given.get("score", {}), rules, len(sides_of(players, partnerships))),
    )
    return settled(state)


class _Pack:
    """Hands out each card once."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def cards(self, field: str, listed: object) -> list[str]:
        cards = []
        for typed in _list(field, listed, 0, len(BIT)):
            try:
                card = parse_card(str(typed))
            except UnreadableMove:
                raise InvalidPosition("unreadable_card", text=quoted(typed)) from None
            if card in self._used:
                raise InvalidPosition("repeated_card", card=pretty(card))
            self._used.add(card)
            cards.append(card)
        return cards

    def mask(self, field: str, listed: object) -> int:
        return mask_of(self.cards(field, listed))


def _builds(listed: object, pack: _Pack, rules: Rules, players: int) -> tuple[Build, ...]:
    values = values_for(rules)
    builds: dict[int, Build] = {}
    for data in _list("builds", listed, 0, HIGHEST_VALUE):
        if not isinstance(data, Mapping):
            raise _bad_field("builds", data, Phrase("expected.object"))
        value = _number("value", data.get("value"), 1, HIGHEST_VALUE)
        mask = pack.mask("cards", data.get("cards"))
        groups = count_groups(mask, value, values.high_ace)
        multiple = _flag("multiple", data.get("multiple", groups > 1))
        faults = {
            "bad_build.repeated": value in builds,
            "bad_build.one_card": mask.bit_count() < 2,
            "bad_build.court": mask & ~values.valued,
            "bad_build.sum": not groups,
            "bad_build.value": not values.backers[value],
            "bad_build.multiple" if multiple else "bad_build.single": multiple != (groups > 1),
        }
        for reason, found in faults.items():
            if found:
                raise InvalidPosition(reason, value=value, cards=in_words(mask))
        builds[value] = Build(value, mask, _number("owner", data.get("owner", 0), 0, players - 1), multiple)
    return tuple(sorted(builds.values()))


def _score(data: object, rules: Rules, sides: int) -> ScoreSoFar | None:
    if not isinstance(data, Mapping) or set(data) - set(ScoreSoFar._fields):
        raise _bad_field("score", data, Phrase("expected.object_of", fields=ScoreSoFar._fields))
    listed = data.get("totals") or [0] * sides
    if not isinstance(listed, list | tuple) or len(listed) != sides:
        raise _bad_field("totals", listed, Phrase("expected.totals", sides=sides))
    totals = [_number("totals", total, 0, _LARGEST_TOTAL) for total in listed]
    target = None if data.get("target") is None else _number("target", data["target"], 1, _LARGEST_TOTAL)
    pots, contests = data.get("pots") or {}, [award for award in awards_of(rules) if award.contest]
    if not isinstance(pots, Mapping) or set(pots) - {award.name for award in contests}:
        raise _bad_field("pots", pots, Phrase("expected.object_of", fields=[a.name for a in contests]))
    carried = [
        (a.name, _number("pots", pots.get(a.name, 0), 0, _LARGEST_TOTAL))
        for a in contests
        if a.ties == "carry"
    ]
    return score_so_far(rules, totals, target, tuple(pot for pot in carried if pot[1]))


def _bad_field(field: str, value: object, expected: Phrase) -> InvalidPosition:
    return InvalidPosition("bad_field", field=field, value=quoted(value), expected=expected)


def _list(field: str, value: object, fewest: int, most: int) -> Sequence[object]:
    if not isinstance(value, list | tuple) or not fewest <= len(value) <= most:
        key = "expected.list_of" if fewest == most else "expected.list"
        raise _bad_field(field, value, Phrase(key, fewest=fewest, most=most))
    return value


def _number(field: str, value: object, lowest: int, highest: int) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise _bad_field(field, value, Phrase("expected.number", lowest=lowest, highest=highest))
    return value


def _flag(field: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _bad_field(field, value, Phrase("expected.flag"))
    return value
