"""Reading a typed move by matching what was said against a seat's turn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from cassino.core.cards.move import Build, Move
from cassino.core.cards.notation import canonical_move, in_full
from cassino.core.cards.pack import (
    ACES,
    ALL_CARDS,
    BIT,
    HIGHEST_VALUE,
    RANK,
    RANKS,
    bits_of,
    build_bit,
    build_values,
    pretty,
    rank_mask,
)
from cassino.core.cards.sentence import Mention, Said, interpretations
from cassino.core.cards.vocabulary import EVERY
from cassino.core.errors import AmbiguousMove, IllegalMove, UnreadableMove
from cassino.core.referee.effort import Effort
from cassino.core.referee.groups import FEW_ITEMS, choices, count_groups, total_of
from cassino.core.referee.legal import move_families, moves_of
from cassino.core.referee.selection import POOR_FITS, refusal_of
from cassino.core.referee.situation import Situation
from cassino.core.referee.suits import Likeness
from cassino.core.rules.values import HIGH_ACE
from cassino.i18n.text import quoted

_MOST_TRIES = 20_000  # moves put to the referee for one text
# Two moves of a family that differ in more than suits show up among its first few.
_LOOKED_AT = 40
# What each step of reading costs, as an `Effort` counts.
_PER_TEXT, _PER_CHARACTER, _PER_WORD, _PER_TRY, _PER_RULING = 100, 6, 8, 8, 25


class _Match(NamedTuple):
    """Cards of the position that fit the words: none `played` or `taken` if the words leave them out."""

    played: int
    taken: int
    by_rank: int = 0  # the loose cards of `taken` that stand for any of their rank


def read_move(typed: str, situation: Situation, unsuited: int = 0, effort: Effort | None = None) -> Move:
    """The one move that a text means, for the referee to rule on: a legal one, if any fits.

    `situation` must hold nothing that the seat does not see. The suits of `unsuited` cards are made up.
    Raises `AmbiguousMove` if two moves fit, and `IllegalMove` if the words name what is not there.
    """
    if move := written_out(typed, situation):
        return move
    if not isinstance(typed, str):
        raise UnreadableMove("unreadable_move", text=quoted(typed))
    effort = effort or Effort()
    effort.spend(_PER_TEXT + _PER_CHARACTER * len(typed))
    sentences = interpretations(typed.strip(), lambda words: effort.spend(_PER_WORD * (words + 4)))
    return _Reader(typed.strip(), situation, unsuited, effort).read(sentences)


def written_out(typed: str, situation: Situation) -> Move | None:
    """The move, legal or not, if it is in canonical form and its cards are where it says."""
    fields = canonical_move(typed) if isinstance(typed, str) else None
    if fields and not fields[1] & ~situation.hand and not fields[2] & ALL_CARDS & ~situation.table:
        return Move(*fields)
    return None


class _Reader:
    def __init__(self, typed: str, situation: Situation, unsuited: int, effort: Effort) -> None:
        self._typed, self._situation, self._unsuited, self._effort = typed, situation, unsuited, effort
        self._tries = 0
        crowd = max(0, situation.everything().bit_count() - FEW_ITEMS // 2)
        self._ruling_cost = _PER_RULING + crowd * crowd

    def read(self, sentences: Sequence[Said]) -> Move:
        try:
            spelled = Move(*in_full(sentences[0], self._typed))
        except UnreadableMove:
            spelled = None
        if spelled and not self._refusal(spelled):
            return spelled
        likeness = Likeness(self._situation, self._unsuited)
        found: dict[object, Move] = {}
        for move in chain.from_iterable(map(self._legal_readings, sentences)):
            found.setdefault(likeness.of_move(move), move)
            if len(found) > 1:
                first, second = map(str, found.values())
                raise AmbiguousMove(
                    "ambiguous_move.readings", text=quoted(self._typed), first=first, second=second
                )
        return next(iter(found.values())) if found else self._nearest(sentences)

    def _legal_readings(self, said: Said) -> Iterator[Move]:
        """The legal moves that fit, of those that take the least for granted."""
        for _, matches in sorted(self._matches_by_omissions(said).items()):
            fitted = False
            for match in matches:
                for move in self._moves(said, match, self._situation):
                    if not self._refusal(move):
                        fitted = True
                        yield move
                        yield from self._in_other_suits(move, match)
            if fitted:
                return

    def _nearest(self, sentences: Sequence[Said]) -> Move:
        """The illegal move that the words mean, whose refusal will say why."""
        anything_backs = replace(self._situation, partner_hand=ALL_CARDS)
        for said in sentences:
            for _, matches in sorted(self._matches_by_omissions(said).items()):
                moves = [
                    (move, match)
                    for match in matches
                    for move in islice(self._moves(said, match, anything_backs), _LOOKED_AT)
                ]
                telling = [move for move, _ in moves if self._is_telling(move)]
                if near := telling + [move for move, match in moves if match.played]:
                    return near[0]
        said = sentences[0]
        with suppress(UnreadableMove):
            return Move(*in_full(said, self._typed))
        raise self._absence(said)

    def _is_telling(self, move: Move) -> bool:
        refusal = self._refusal(move)
        return refusal is not None and refusal.code not in POOR_FITS

    def _absence(self, said: Said) -> IllegalMove:
        """What the words name that is not there."""
        hand, table, builds = self._situation.hand, self._situation.table, self._situation.builds
        built = {build.value for build in builds}
        for mention in said.mentions:
            cards, rank = self._cards(mention), _name(mention)
            if mention.is_build:
                if not self._builds(mention):
                    return IllegalMove("no_such_build.named", text=quoted(self._typed))
            elif mention.place == "hand" and not cards & hand:
                return IllegalMove("not_in_hand.named", card=rank)
            elif not cards & (table if mention.place == "table" else table | hand):
                for build in builds:
                    if cards & build.mask:
                        return IllegalMove("card_in_build", cards=rank, value=build.value)
                if mention.number not in built:
                    return IllegalMove("not_on_table", cards=rank)
        return IllegalMove("no_such_move.typed", text=quoted(self._typed))

    def _matches_by_omissions(self, said: Said) -> dict[int, list[_Match]]:
        matches: dict[int, list[_Match]] = {}
        for played, rest in self._hand_matches(said):
            for match in self._table_matches(rest, played):
                self._spend()
                for omissions, fuller in self._with_builds(said, match):
                    matches.setdefault(omissions + (not played), []).append(fuller)
        return matches

    def _hand_matches(self, said: Said) -> Iterator[tuple[int, list[Mention]]]:
        """Each choice of played cards, with the mentions that are left for the table."""
        hand = self._situation.hand
        sure = [each for each in said.mentions if each.place == "hand"]
        if not sure:
            sure = [
                each
                for each in said.mentions
                if each.suit and each.place != "table" and BIT[each.card] & hand
            ]
        rest = list((Counter(said.mentions) - Counter(sure)).elements())
        if sure:
            yield from ((played, rest) for played in self._in_hand(sure))
            return
        for at, mention in enumerate(rest):
            if mention.place == "table" or mention in rest[:at]:
                continue
            others = rest[:at] + rest[at + 1 :]
            if mention.suit:
                if not BIT[mention.card] & self._on_show():
                    yield BIT[mention.card], others
                continue
            if mention.many != 1:
                others.append(mention._replace(many=mention.many - (mention.many != EVERY)))
            yield from ((played, others) for played in self._in_hand([mention._replace(many=1)]))
        yield 0, rest

    def _in_hand(self, mentions: Sequence[Mention]) -> Iterator[int]:
        hand = self._situation.hand
        options = [
            [BIT[each.card]]
            if each.suit
            else choices(held := self._cards(each) & hand, each.many or held.bit_count())
            for each in mentions
        ]
        for picked in product(*options):
            self._spend()
            if all(picked) and sum(picked).bit_count() == sum(cards.bit_count() for cards in picked):
                yield sum(picked)

    def _table_matches(self, mentions: Sequence[Mention], played: int) -> Iterator[_Match]:
        """Each way to find the mentions among the loose cards and the builds."""
        exact, ranks, every = 0, Counter[int](), 0
        for mention in mentions:
            if mention.suit:
                exact |= BIT[mention.card]
            elif not mention.is_build and mention.many == EVERY:
                every |= (loose := self._cards(mention) & self._situation.table)
                ranks[mention.number or 0] += not loose  # "the eights" may be a build of them
            elif not mention.is_build:
                ranks[mention.number or 0] += mention.many
        for builds in product(*(self._builds(each) for each in dict.fromkeys(mentions) if each.is_build)):
            self._spend()
            for taken, left in self._naming_builds(
                self._situation.builds, exact | every | sum(set(builds)), +ranks
            ):
                by_rank = 0
                for rank, count in left.items():
                    alike = bits_of(_rank_cards(rank) & self._situation.table & ~taken)
                    by_rank |= sum(alike[:count])
                if by_rank.bit_count() == left.total():
                    yield _Match(played, taken | by_rank, by_rank)

    def _naming_builds(
        self, builds: Sequence[Build], taken: int, ranks: Counter[int]
    ) -> Iterator[tuple[int, Counter[int]]]:
        """Each way in which some ranks name builds, by their values or by all their cards."""
        self._spend()
        if not builds:
            yield taken, ranks
            return
        build, others = builds[0], builds[1:]
        named = taken & ~build.mask | build_bit(build.value)
        its_ranks = Counter(RANK[card] for card in bits_of(build.mask & ~taken))
        if its_ranks:
            yield from self._naming_builds(others, taken, ranks)
            if ranks[build.value] and not taken & (build.mask | build_bit(build.value)):
                yield from self._naming_builds(others, named, ranks - Counter([build.value]))
        if its_ranks <= ranks:
            yield from self._naming_builds(others, named, ranks - its_ranks)

    def _with_builds(self, said: Said, match: _Match) -> Iterator[tuple[int, _Match]]:
        """The match with what its verb implies, and how much more it leaves out."""
        built = [build_bit(build.value) for build in self._situation.builds]
        if said.sweeps:
            match = match._replace(taken=match.taken | self._situation.table | sum(built), by_rank=0)
        if said.extends and match.taken <= ALL_CARDS:
            yield from ((0, match._replace(taken=match.taken | build)) for build in built)
            yield from ((1, match._replace(taken=match.taken | sum(two))) for two in combinations(built, 2))
            if match.taken:
                yield 2, match
        else:
            yield int(not match.taken and said.verb != "trail"), match

    def _moves(self, said: Said, match: _Match, situation: Situation) -> Iterator[Move]:
        """The moves to try for a match. Where it names nothing on the table, they are the listed ones."""
        played, taken, _ = match
        self._effort.spend(self._ruling_cost)
        families = [
            family
            for family in (move_families(situation) if not (played and taken) else ())
            if said.verb in ("", family[0]) and played in (0, family[1]) and said.value in (None, family[3])
        ]
        if not taken:
            for family in families:
                self._effort.spend(self._ruling_cost)
                yield from islice(moves_of(family), _LOOKED_AT)
            if played and (said.verb != "build" or said.value):
                yield Move(said.verb or "trail", played, 0, said.value or 0)
            return
        hand_cards = [played] if played else [*bits_of(situation.hand), *(family[1] for family in families)]
        for cards in dict.fromkeys(hand_cards):
            self._spend(HIGHEST_VALUE)
            if said.verb in ("build", ""):
                values = _values(cards, taken) if said.value is None else [said.value]
                yield from (Move("build", cards, taken, value) for value in values)
            if said.verb != "build":
                yield Move(said.verb or "capture", cards, taken)

    def _in_other_suits(self, move: Move, match: _Match) -> Iterator[Move]:
        """The move with another card of the same rank in place of one whose suit was not said."""
        for card in bits_of(match.by_rank):
            for other in bits_of(rank_mask(RANK[card]) & self._situation.table & ~move.taken):
                self._effort.spend(_PER_RULING * move.taken.bit_count())
                yield move._replace(taken=move.taken ^ card ^ other)

    def _cards(self, mention: Mention) -> int:
        """The cards that a mention could be. From the hand, a 14 is whatever counts 14."""
        number = mention.number or 0
        if mention.suit:
            return BIT[mention.card]
        if len(RANKS) < number <= HIGHEST_VALUE:
            return self._situation.values.backers[number] & self._situation.hand
        return _rank_cards(number)

    def _builds(self, mention: Mention) -> list[int]:
        situation = self._situation
        owners = {situation.partner: "partner", situation.seat: "own"}
        if mention.number is not None and not mention.owner:
            return [build_bit(mention.number)]  # the referee says if there is none
        return [
            build_bit(build.value)
            for build in situation.builds
            if mention.number in (None, build.value)
            and owners.get(build.owner, "opponent") in _OWNERS[mention.owner]
        ]

    def _on_show(self) -> int:
        return self._situation.table | sum(build.mask for build in self._situation.builds)

    def _refusal(self, move: Move) -> IllegalMove | None:
        self._effort.spend(self._ruling_cost)
        return refusal_of(self._situation, move)

    def _spend(self, tries: int = 1) -> None:
        self._effort.spend(_PER_TRY * tries)
        self._tries += tries
        if self._tries > _MOST_TRIES:
            raise AmbiguousMove("ambiguous_move.many", text=quoted(self._typed))


_OWNERS = {
    "": ("own", "partner", "opponent"),
    "own": ("own",),
    "side": ("own", "partner"),
    "partner": ("partner",),
    "opponent": ("opponent",),
    "other": ("partner", "opponent"),
}


def _values(played: int, taken: int) -> Iterable[int]:
    """What cards might be announced as: a raise, a build that they join, whole groups, or their sum."""
    builds, cards = build_values(taken), played | taken & ALL_CARDS
    whole = [value for value in range(HIGHEST_VALUE, 0, -1) if count_groups(cards, value, high_ace=True)]
    if builds:
        raised = [v + total_of(played) for v in builds]
        raised += [v + HIGH_ACE for v in builds if played & ACES and v + HIGH_ACE == HIGHEST_VALUE]
        return dict.fromkeys([*(v for v in builds if v in whole), *raised])
    return whole or [total_of(cards)]


def _rank_cards(number: int) -> int:
    return rank_mask(number) if number else 0


def _name(mention: Mention) -> str:
    if mention.suit:
        return pretty(mention.card)
    return mention.card if mention.number in (1, 11, 12, 13) else str(mention.number)
