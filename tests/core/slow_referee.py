"""The rules once more, by brute force and on plain JSON: slow, and meant to be obviously right."""

from itertools import combinations

RANKS = "A23456789TJQK"


def rank(card):
    return RANKS.index(card[0]) + 1


def subsets(items):
    return [list(some) for size in range(len(items) + 1) for some in combinations(items, size)]


def group_counts(items, value):
    """Every number of groups of `value` that uses all the items; an item is the list of its values."""
    if not items:
        return {0}
    first, rest = items[0], items[1:]
    counts = set()
    for chosen in subsets(range(len(rest))):
        sums = set(first)
        for index in chosen:
            sums = {total + each for total in sums for each in rest[index]}
        if value in sums:
            others = [item for index, item in enumerate(rest) if index not in chosen]
            counts |= {count + 1 for count in group_counts(others, value)}
    return counts


def text(played, verb, loose, builds):
    loose = sorted(loose, key=lambda card: (rank(card), "SHDC".index(card[1])))
    return " ".join(["+".join(played), verb, *loose, *(f"[{value}]" for value in sorted(values_of(builds)))])


def values_of(builds):
    return [build["value"] for build in builds]


class SlowReferee:
    def __init__(self, position, rules):
        self.rules = rules
        self.seat = position["turn"]
        self.hand, self.table, self.builds = (
            position["hands"][self.seat],
            position["table"],
            position["builds"],
        )
        self.side = {self.seat, (self.seat + 2) % 4} if position["partnerships"] else {self.seat}
        backers = self.side if rules.backing == "partner" else {self.seat}
        self.partner_hand = [card for seat in backers - {self.seat} for card in position["hands"][seat]]
        self.guarded = [
            build["value"]
            for build in self.builds
            if build["owner"] in backers and self.can_back([build["value"]], self.hand)
        ]
        held_for = [build for build in self.builds if self.can_back([build["value"]], self.hand)]
        self.due = held_for if rules.build_duty == "at_once" else []

    def on_table(self, card):
        if rank(card) > 10 and self.rules.courts == "pair_only":
            return []
        if card[0] == "A" and self.rules.high_cards in ("ace", "either"):
            return [1, 14]
        either = {"2S": [2, 15], "TD": [10, 16]} if self.rules.high_cards == "either" else {}
        return either.get(card, [rank(card)])

    def in_hand(self, card):
        if self.rules.high_cards == "finnish":
            return [14] if card[0] == "A" else [{"2S": 15, "TD": 16}.get(card, rank(card))]
        return self.on_table(card)

    def can_back(self, values, cards):
        """Whether each value can have a card of its own."""
        return not values or any(
            values[0] in self.in_hand(card) and self.can_back(values[1:], [c for c in cards if c != card])
            for card in cards
        )

    def keeps_promises(self, played, builds, also=()):
        staying = [value for value in self.guarded if value not in values_of(builds)]
        return self.can_back([*staying, *also], [card for card in self.hand if card not in played])

    def legal_moves(self):
        moves = set()
        capturers = set()
        for loose in subsets(self.table):
            for builds in subsets(self.builds):
                for card in self.hand if loose or builds else []:
                    if self.clears(card, loose, builds):
                        moves.add(text([card], "takes", loose, builds))
                    if self.takes_as_court(card, loose, builds):
                        capturers.add(card)
                        moves.add(text([card], "takes", loose, builds))
                    for value in self.in_hand(card):
                        if self.adds_up(value, loose, builds):
                            capturers.add(card)
                            if self.may_take(card, value, loose, builds):
                                moves.add(text([card], "takes", loose, builds))
                    for value in range(1, 17):
                        if self.may_build(card, value, loose, builds):
                            moves.add(text([card], f"builds {value} with", loose, builds))
        for played in subsets(self.hand):
            moves |= {text(played, "takes", [], [b]) for b in self.builds if self.take_together(played, b)}
        for card in self.hand:
            forced = {
                "any": bool(capturers),
                "played_card": card in capturers,
                "all": card in capturers,
                "pairs": any(self.pairs(card, other) for other in self.table),
                "off": False,
            }
            may_leave = self.rules.build_duty == "none" and self.keeps_promises([card], [])
            if (may_leave or not self.guarded) and not forced[self.rules.must_capture]:
                moves.add(f"{card} trails")
        return {m for m in moves if not self.due or any(f"[{build['value']}]" in m for build in self.due)}

    def pairs(self, card, loose):
        values = self.in_hand(card)
        return bool(set(values) & set(self.on_table(loose))) if values else card[0] == loose[0]

    def clears(self, card, loose, builds):
        has_the_power = self.rules.clearing_card == "five_of_spades" and card == "5S"
        return has_the_power and (loose, builds) == (self.table, self.builds)

    def takes_as_court(self, card, loose, builds):
        allowed = {"one": [1], "one_or_three": [1, 3], "any": [1, 2, 3]}[self.rules.court_takes]
        same_rank = all(other[0] == card[0] for other in loose)
        return not self.in_hand(card) and not builds and same_rank and len(loose) in allowed

    def adds_up(self, value, loose, builds):
        summed = [build for build in builds if build["value"] != value]
        if any(build["multiple"] or not self.rules.builds_in_sums for build in summed):
            return False
        items = [self.on_table(card) for card in loose] + [[build["value"]] for build in summed]
        return bool(group_counts(items, value))

    def may_take(self, card, value, loose, builds):
        if self.rules.must_capture != "off":
            if any(value in self.on_table(other) and other not in loose for other in self.table):
                return False
            left_its_build = value in values_of(self.builds) and value not in values_of(builds)
            if left_its_build and self.rules.must_capture != "pairs":
                return False
        if self.rules.must_capture == "all":
            for more in subsets([other for other in self.table if other not in loose]):
                for more_builds in subsets([build for build in self.builds if build not in builds]):
                    if (more or more_builds) and self.adds_up(value, more, more_builds):
                        return False
        return (value in self.guarded and value in values_of(builds)) or self.keeps_promises([card], builds)

    def take_together(self, played, build):
        return (
            self.rules.take_builds == "several_cards"
            and len(played) > 1
            and 1 in group_counts([self.on_table(card) for card in played], build["value"])
            and self.keeps_promises(played, [build])
        )

    def may_build(self, card, value, loose, builds):
        backed = self.keeps_promises([card], builds, [value]) or (
            self.keeps_promises([card], builds) and self.can_back([value], self.partner_hand)
        )
        if self.rules.builds == "off" or not backed:
            return False
        if self.rules.extend == "own_side" and any(build["owner"] not in self.side for build in builds):
            return False
        if value in values_of(self.builds) and value not in values_of(builds):
            return False
        staying = [build for build in self.builds if build not in builds]
        if self.rules.own_builds == "one" and any(build["owner"] == self.seat for build in staying):
            return False
        items = [self.on_table(other) for other in loose]
        raised = [build for build in builds if build["value"] != value]
        if not raised:
            counts = group_counts([*items, self.on_table(card)], value)
        else:
            counts = self.groups_beside_raise(card, value, loose, raised)
        groups = {count + len(builds) for count in counts}
        return 1 in groups if self.rules.builds == "single" else bool(groups)

    def groups_beside_raise(self, card, value, loose, raised):
        build, *others = raised
        may_raise = {"any": True, "not_own": build["owner"] != self.seat, "none": False}[self.rules.raises]
        if others or build["multiple"] or not may_raise:
            return set()
        counts = set()
        for helping in subsets(loose) if self.rules.raise_with == "loose_cards" else [[]]:
            parts = [[build["value"]], *map(self.on_table, [card, *helping])]
            if 1 in group_counts(parts, value):
                counts |= group_counts(
                    [self.on_table(other) for other in loose if other not in helping], value
                )
        return counts
