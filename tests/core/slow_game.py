"""A game's flow and score once more, from the written rules and on plain JSON. See `slow_referee`."""

import copy
from itertools import product

from tests.core.slow_referee import SlowReferee, rank

ACES_IN_ORDER = ["AS", "AC", "AH", "AD"]
USUAL_POINTS = {
    "standard": {"cards": 3, "spades": 1, "last": 0},
    "spade": {"cards": 3, "spades": 0, "last": 0},
    "finnish": {"cards": 1, "spades": 2, "last": 0},
    "swedish": {"cards": 1, "spades": 2, "last": 1},
}


def in_order(cards):
    return sorted(cards, key=lambda card: (rank(card), "SHDC".index(card[1])))


def is_one_group(items, value):
    return value in map(sum, product(*items))


def leaders(numbers):
    return [side for side, number in enumerate(numbers) if number == max(numbers)]


class SlowGame:
    """Is told each deal and each legal move, and follows the cards, the totals and the winners."""

    def __init__(self, rules, sides, target=None, hands=None):
        self.rules, self.sides, self.target, self.hands_left = rules, sides, target, hands
        self.ending = rules.ending if target or rules.ending == "lowest" else "highest"
        self.totals = [0] * len(sides)
        self.pots = {"cards": 0, "spades": 0}
        self.winners = None

    def deal(self, position):
        self.position = {"covered": [], **copy.deepcopy(position)}
        self.position.pop("score", None)
        self.hand_is_over = False

    def play(self, move):
        at, seat = self.position, self.position["turn"]
        played, verb, *words = move.split()
        value = int(words[0]) if verb == "builds" else None
        used = [build for build in at["builds"] if f"[{build['value']}]" in words]
        gathered = [*played.split("+"), *(card for card in at["table"] if card in words)]
        gathered += [card for build in used for card in build["cards"]]
        at["hands"][seat] = [card for card in at["hands"][seat] if card not in gathered]
        at["table"] = [card for card in at["table"] if card not in gathered]
        at["builds"] = [build for build in at["builds"] if build not in used]
        if verb == "trails":
            at["table"] = in_order(at["table"] + gathered)
        elif verb == "builds":
            counted = list(map(SlowReferee(at, self.rules).on_table, gathered))
            multiple = not is_one_group(counted, value)
            made = {"value": value, "cards": in_order(gathered), "owner": seat, "multiple": multiple}
            at["builds"] = sorted([*at["builds"], made], key=lambda build: build["value"])
        else:
            at["captured"][seat] = in_order(at["captured"][seat] + gathered)
            at["last_capturer"] = seat
            at["sweeps"][seat] += not at["table"] and not at["builds"] and self.sweep_scores()
        while self.rules.refill == "draw" and at["stock"] and len(at["hands"][seat]) < 4:
            at["hands"][seat] = in_order([*at["hands"][seat], at["stock"].pop(0)])
        if not at["stock"] and not any(at["hands"]):
            self.end_hand()
        elif not self.counts_out():
            self.pass_turn()

    def sweep_scores(self):
        at, limit = self.position, self.rules.sweep_limit
        if limit != "none" and any(total >= int(limit) for total in self.totals):
            return False
        is_final = not at["stock"] and not any(at["hands"])
        scores = {"final_play": is_final, "every": True, "while_stock": bool(at["stock"]), "none": False}
        return scores[self.rules.sweeps]

    def pass_turn(self):
        at, players = self.position, len(self.position["hands"])
        if not any(at["hands"]):
            at["turn"] = at["dealer"]
            for step in [*range(1, players + 1)] * 2:
                seat = (at["dealer"] + step) % players
                at["hands"][seat] = in_order(at["hands"][seat] + at["stock"][:2])
                del at["stock"][:2]
        at["turn"] = (at["turn"] + 1) % players
        while not at["hands"][at["turn"]]:
            at["turn"] = (at["turn"] + 1) % players

    def piles(self):
        return [[card for seat in side for card in self.position["captured"][seat]] for side in self.sides]

    def counts(self, contest):
        return [sum(contest == "cards" or card[1] == "S" for card in pile) for pile in self.piles()]

    def worth(self, name):
        setting = getattr(self.rules, f"{name}_points")
        usual = {"big": 2, "little": 1, "ace": 1} | USUAL_POINTS[self.rules.scoring]
        return (usual[name] if setting == "usual" else int(setting)) + self.pots.get(name, 0)

    def sweeps(self):
        return [sum(self.position["sweeps"][seat] for seat in side) for side in self.sides]

    def card_points(self):
        """Each side's points for the cards that score by themselves, by award, in the order of the count."""
        piles, each_spade = self.piles(), self.rules.scoring == "spade"
        spades = [count + ("JS" in pile) for count, pile in zip(self.counts("spades"), piles, strict=True)]
        awards = {"each spade": [each_spade * count for count in spades]}
        for card, name in [("TD", "big"), ("2S", "little"), *((ace, "ace") for ace in ACES_IN_ORDER)]:
            awards[card] = [self.worth(name) * (card in pile) for pile in piles]
        return awards

    def alone_at_target(self, totals):
        return leaders(totals) if len(leaders(totals)) == 1 and max(totals) >= self.target else None

    def counts_out(self):
        if self.ending != "count_out":
            return False
        sure = list(self.card_points().values())
        for contest, enough in (("cards", 27), ("spades", 7)):
            sure.append([self.worth(contest) * (count >= enough) for count in self.counts(contest)])
        if not self.rules.cancel_sweeps:
            sure.append(self.sweeps())
        totals = list(map(sum, zip(self.totals, *sure, strict=True)))
        if winners := self.alone_at_target(totals):
            self.totals, self.winners, self.hand_is_over = totals, winners, True
        return bool(winners)

    def contest_points(self, contest):
        ahead, worth = leaders(self.counts(contest)), self.worth(contest)
        finnish_halves = (self.rules.ties, self.rules.scoring, contest) == ("usual", "finnish", "spades")
        shared = len(ahead) == 1 or self.rules.ties == "split" or (finnish_halves and len(ahead) == 2)
        self.pots[contest] = worth if self.rules.ties == "carry" and len(ahead) > 1 else 0
        return [worth // len(ahead) if shared and side in ahead else 0 for side in range(len(self.sides))]

    def end_hand(self):
        at = self.position
        self.hand_is_over = True
        if self.rules.leftovers == "last_capturer" and at["last_capturer"] is not None:
            left = at["table"] + at["covered"] + [card for build in at["builds"] for card in build["cards"]]
            at["captured"][at["last_capturer"]] = in_order(at["captured"][at["last_capturer"]] + left)
            at.update(table=[], covered=[], builds=[])
        awards = {contest: self.contest_points(contest) for contest in ("cards", "spades")}
        awards |= self.card_points()
        awards["last"] = [self.worth("last") * (at["last_capturer"] in side) for side in self.sides]
        awards["sweeps"] = [count - self.rules.cancel_sweeps * min(self.sweeps()) for count in self.sweeps()]
        if self.ending == "dominican":
            self.hold_sides(awards)
        for points in awards.values():
            self.totals = list(map(sum, zip(self.totals, points, strict=True)))
            if self.ending == "in_order":
                self.winners = self.winners or self.alone_at_target(self.totals)
        best = leaders([-total if self.ending == "lowest" else total for total in self.totals])
        if self.target is None:
            self.hands_left -= 1
            self.winners = None if self.hands_left else best
        elif not self.winners and max(self.totals) >= self.target and len(best) == 1:
            self.winners = best

    def hold_sides(self, awards):
        takers = {contest: leaders(self.counts(contest)) for contest in ("cards", "spades")}
        takers["TD"] = [side for side, pile in enumerate(self.piles()) if "TD" in pile]
        for needed, short in (("cards", 3), ("spades", 1), ("TD", 2)):
            for side, total in enumerate(self.totals):
                if total == self.target - short:
                    took_it = takers[needed] == [side]
                    for name, points in awards.items():
                        points[side] *= took_it and name == needed
                    if took_it:
                        self.winners = self.winners or [side]
