"""Reading a record's lines back into a game, through the referee."""

import json
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, cast, get_args

from cassino.core.cards.notation import parse_cards
from cassino.core.cards.pack import BIT, PACK, pretty
from cassino.core.errors import CassinoError, IllegalMove, UnreadableMove
from cassino.core.game.hand import Hand
from cassino.core.game.handovers import Handover, How
from cassino.core.game.record_lines import Line, damaged, labelled_lines, untrue
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import Setup, Shuffle, may_open, opening
from cassino.core.referee.effort import Effort
from cassino.core.referee.state import settled
from cassino.core.rules.dealing import HAND_SIZE
from cassino.core.rules.seating import seating_of
from cassino.core.rules.switches import Rules, read_settings
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import quoted

_DEEPEST_POSITION = 100  # brackets in all: far more than a position has, far fewer than would hurt
_LEAST_EFFORT = 150_000  # lets a short record that was typed by hand be worded loosely throughout
_PER_POSITION = 300
_RESIGNED_IN_FORMAT_2 = re.compile(r"[(（](?:resigned|已认输)[)）]\s*$", re.IGNORECASE)
_HANDOVER = re.compile(
    rf"({'|'.join(get_args(How))})[ ,]+hand ?([1-9][0-9]{{0,8}})[ ,]+move ?([1-9][0-9]{{0,8}})"
)


class Contents(NamedTuple):
    """What a `Record` is made from."""

    terms: Terms
    hands: list[Hand]
    names: list[str]
    resigned: int | None
    retired: list[int]
    called_off: bool
    handovers: list[Handover]


def read_record(text: str) -> Contents:
    return _Reader(text).read()


@contextmanager
def _at(line: Line) -> Iterator[None]:
    """Gives any refusal this line's number."""
    try:
        yield
    except CassinoError as error:
        is_refused = isinstance(error, IllegalMove) and not isinstance(error, UnreadableMove)
        raise (untrue if is_refused else damaged)(line.number, error.phrase) from None


def _number(line: Line) -> int:
    if not re.fullmatch("[0-9]{1,18}", line.text):
        raise damaged(line.number, Phrase("record.not_a_number", text=quoted(line.text)))
    return int(line.text)


def _hex(line: Line) -> str:
    digits = line.text.replace(" ", "")
    if not re.fullmatch("[0-9a-f]+", digits):
        raise damaged(line.number, Phrase("record.not_hex", text=quoted(line.text)))
    return digits


def _confirm(line: Line, stated: object, true: object) -> None:
    if stated != true:
        raise untrue(line.number, Phrase(f"record.wrong.{line.label}", stated=quoted(stated), true=true))


class _Reader:
    def __init__(self, text: str) -> None:
        self._version, lines = labelled_lines(text)
        self._lines = deque(lines)
        self._effort = Effort(max(len(text), _LEAST_EFFORT))

    def read(self) -> Contents:
        terms = self._terms()
        names = [line.text if (line := self._optional("name", seat)) else "" for seat in range(terms.players)]
        hands: list[Hand] = []
        scoreboard = Scoreboard.blank(terms)
        while line := self._optional("hand"):
            if hands and not hands[-1].position.is_over:
                raise damaged(line.number, Phrase("record.hand_unfinished", hand=len(hands)))
            if scoreboard.is_over:
                raise damaged(line.number, Phrase("error.game_over"))
            _confirm(line, _number(line), len(hands) + 1)
            hands.append(self._hand(scoreboard))
            scoreboard = scoreboard.after_hand(hands[-1])
        handovers = [_handover(line, terms) for line in self._each("handover")]
        retired: list[int] = []
        if self._version == 2 and len(terms.sides) > 2:  # It marked a resignation in the name alone.
            retired = [seat for seat, name in enumerate(names) if _RESIGNED_IN_FORMAT_2.search(name)]
            names = [_RESIGNED_IN_FORMAT_2.sub("", name) for name in names]
        for line in self._each("resigned"):
            side = _number(line)
            with _at(line):
                if len(terms.sides) == 2:
                    scoreboard = scoreboard.after_resigning(side)
                elif side in retired or side >= len(terms.sides):
                    raise IllegalMove("cannot_resign", side=side)
                else:
                    retired.append(side)
        called_off = bool(self._optional("called off"))
        self._required("end")
        return Contents(terms, hands, names, scoreboard.resigned, retired, called_off, handovers)

    def _optional(self, label: str, seat: int | None = None) -> Line | None:
        line = self._lines[0]
        return self._lines.popleft() if line.label == label and seat in (None, line.seat) else None

    def _required(self, label: str, seat: int | None = None) -> Line:
        if line := self._optional(label, seat):
            return line
        found = self._lines[0]
        labels = [
            name.capitalize() + ("" if number is None else f" {number}")
            for name, number in ((label, seat), (found.label, found.seat))
        ]
        key = "record.misplaced" if label == "end" else "record.expected"
        raise damaged(found.number, Phrase(key, expected=labels[0], found=labels[1]))

    def _each(self, label: str) -> Iterator[Line]:
        while line := self._optional(label):
            yield line

    def _terms(self) -> Terms:
        with _at(line := self._required("rules")):
            preset, _, settings = line.text.partition(" ")
            rules = Rules.preset(preset, **read_settings([settings]))
        players = _number(line := self._required("players"))
        with _at(line):
            usual = seating_of(players)
        partnerships = False
        if usual.allows_partnerships:
            line = self._required("partnerships")
            if line.text not in ("yes", "no"):
                raise damaged(line.number, Phrase("record.yes_or_no", text=quoted(line.text)))
            partnerships = line.text == "yes"
        length = _number(line := self._optional("hands") or self._required("target"))
        with _at(line):
            return Terms(rules, players, partnerships, **{line.label: length})

    def _hand(self, before: Scoreboard) -> Hand:
        shuffle = self._shuffle()
        if line := self._optional("position"):
            with _at(line):
                self._effort.spend(_PER_POSITION)
        hand = Hand(_position(line, before) if line else self._deal(before.setup), shuffle)
        for line in self._each("seat"):
            with _at(line):
                hand.replay_line(f"{line.seat}: {line.text}", self._effort)
        if hand.position.is_over:
            line = self._required("score")
            points = " ".join(str(score.total) for score in hand.position.scores())
            _confirm(line, " ".join(re.split("[ ,]+", line.text)), points)
        elif line := self._optional("score"):
            raise damaged(line.number, Phrase("record.hand_unfinished", hand=before.hands_played + 1))
        return hand

    def _shuffle(self) -> Shuffle | None:
        commitment = self._optional("commitment")
        if not commitment:
            return None
        shuffle = Shuffle(_hex(self._required("secret")), tuple(map(_hex, self._each("randomness"))))
        if shuffle.commitment != _hex(commitment):
            raise damaged(commitment.number, Phrase("record.wrong_commitment"), "wrong_shuffle.line")
        return shuffle

    def _deal(self, setup: Setup) -> Position:
        line = self._required("dealer")
        _confirm(line, _number(line), setup.dealer)
        undealt = set(PACK)
        places = [(self._required("cards", seat), HAND_SIZE) for seat in range(setup.players)]
        places.append((self._required("table"), setup.dealing.opening))
        masks = []
        for line, size in places:
            cards = _take(line, undealt)
            if len(cards) != size:
                raise damaged(line.number, Phrase("record.wrong_count", size=size, count=len(cards)))
            masks.append(sum(cards))
        if not may_open(setup.rules, masks[-1]):
            raise untrue(line.number, Phrase("record.unclean_opening"))
        covered: list[int] = []
        if under := self._optional("covered"):
            covered = _take(under, undealt)
            if not setup.dealing.may_cover(len(covered)):
                raise untrue(under.number, Phrase("record.wrong_cover", count=len(covered)))
        stock: list[int] = []
        for line in (self._required("stock"), *self._each("stock")):
            stock += _take(line, undealt)
        if undealt:
            missing = tuple(pretty(card) for card in PACK if card in undealt)
            raise untrue(line.number, Phrase("record.cards_missing", cards=missing))
        return opening(setup, tuple(masks[:-1]), masks[-1], tuple(stock), sum(covered))


def _handover(line: Line, terms: Terms) -> Handover:
    found = _HANDOVER.fullmatch(line.text)
    if not found or line.seat is None or line.seat >= terms.players:
        raise damaged(line.number, Phrase("record.handover", text=quoted(line.text)))
    return Handover(line.seat, cast(How, found[1]), int(found[2]) - 1, int(found[3]) - 1)


def _take(line: Line, undealt: set[str]) -> list[int]:
    with _at(line):
        cards = parse_cards(line.text)
    for card in cards:
        if card not in undealt:
            raise untrue(line.number, Phrase("error.repeated_card", card=pretty(card)))
        undealt.remove(card)
    return [BIT[card] for card in cards]


def _position(line: Line, before: Scoreboard) -> Position:
    terms, began = before.terms, before.setup.began
    unreadable = damaged(line.number, Phrase("record.unreadable_position"))
    if line.text.count("[") + line.text.count("{") > _DEEPEST_POSITION:
        raise unreadable
    try:
        data = json.loads(re.sub("[“”]", '"', line.text))
    except ValueError:
        raise unreadable from None
    with _at(line):
        position = Position.from_json(data, terms.rules)
    if position.sides != terms.sides:
        raise damaged(line.number, Phrase("record.other_seats"))
    if began is None or position._state.began == began:
        return position
    if position._state.began is not None:
        raise damaged(line.number, Phrase("record.other_score"))
    return Position(settled(position._state._replace(began=began)))
