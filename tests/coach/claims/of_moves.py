"""What each reason for or against a move means."""

from itertools import chain

from cassino.core.cards.pack import PACK
from tests.coach.claims.scene import (
    CONTESTS,
    build_of,
    can_take,
    can_touch,
    captures,
    forecast,
    means,
    moves_of,
    named,
    one,
    pile_of,
    rivals_before,
    side_of,
    takes,
    to_play,
    used,
)

BREADTH = {2: None, 3: 12, 4: 8, 5: 4, 6: 3}  # by players: the moves followed at each turn


def is_safe(position, value, must_leave_it=False):
    """Whether no legal play lets another side touch a build before its owner's next turn."""
    owner = build_of(position, value).owner
    if position.is_over or (position.turn == owner and not must_leave_it):
        return True
    for move in moves_of(position)[: BREADTH[position.players]]:
        if value not in move.builds and not is_safe(position.play(move), value):
            return False
    is_rival = side_of(position, position.turn - owner)
    return not (is_rival and any(value in move.builds for move in moves_of(position)))


def is_threatened(position, value, leaves_it=False):
    rivals = rivals_before(position, build_of(position, value).owner, leaves_it)
    return any(can_touch(position, seat, value) for seat in rivals)


def counts_as(rules, card):
    """The values that a hand card captures, as the rules state them."""
    rank = "A23456789TJQK".index(card[0]) + 1
    high = {"2S": 15, "TD": 16}.get(card, 14 if rank == 1 else rank)
    if rules.high_cards in ("finnish", "either"):
        return {high} if rules.high_cards == "finnish" else {rank, high}
    if rules.courts == "pair_only" and rank > 10:
        return set()
    return {1, 14} if (rank, rules.high_cards) == (1, "ace") else {rank}


def are_all_the_takers(scene, value, cards):
    """Whether these cards of the value are captured, and no other is hidden."""
    takers = {card for card in PACK if value in counts_as(scene.rules, card)}
    return cards <= takers & set(chain(*scene.before.captured)) and not takers & scene.unseen


@means("why.only", "standing.only", "summary.forced")
def _(scene):
    return moves_of(scene.before) == [scene.move]


@means("lead.all_bad")
def _(scene):
    def can_be_taken(move):
        after = scene.before.play(move)
        holding = (to_play(after, after.turn, [card]) for card in scene.unseen)
        return any(move.cards[0] in each.loose for position in holding for each in captures(position))

    return all(move.verb == "trail" and can_be_taken(move) for move in scene.view.legal_moves())


@means("why.wins_game")
def _(scene):
    return scene.after.is_over and scene.winners(scene.after) == (scene.side,)


@means("why.sweep")
def _(scene):
    cleared = not scene.after.table and not scene.after.builds
    return cleared and scene.after.sweeps[scene.seat] == scene.before.sweeps[scene.seat] + 1


@means("why.takes_prizes")
def _(scene, cards):
    taken = (scene.gathered - scene.held) & pile_of(scene.after, scene.side)
    return named(cards) == {card for card in taken if scene.scores(card, scene.side)}


@means("why.banks")
def _(scene, cards):
    banked = scene.held & pile_of(scene.after, scene.side)
    return named(cards) == {card for card in banked if scene.scores(card, scene.side)}


@means("why.steals")
def _(scene, value):
    build = build_of(scene.before, value)
    return side_of(scene.before, build.owner) != scene.side and {*build.cards} <= pile_of(
        scene.after, scene.side
    )


@means("why.takes_over")
def _(scene, value):
    old, new = build_of(scene.before, value), build_of(scene.after, scene.move.value)
    return (
        side_of(scene.before, old.owner) != scene.side
        and new.owner == scene.seat
        and {*old.cards} < {*new.cards}
    )


def is_sure(scene, position, stake):
    field = CONTESTS[stake.key.removeprefix("coach.stake.")]
    counts = [getattr(score.tally, field) for score in position.scores()]
    to_come = {"cards": 52, "spades": 13}[field] - sum(counts)
    return counts.pop(scene.side) > max(counts) + to_come


@means("why.clinches")
def _(scene, stake):
    return is_sure(scene, scene.after, stake) and not is_sure(scene, scene.before, stake)


@means("why.wins_cards", "why.wins_spades")
def _(scene, cards, count=0):
    spades = [card for card in scene.gathered if card[1] == "S"]
    return scene.gathered <= pile_of(scene.after, scene.side) and (len(scene.gathered), len(spades)) == (
        cards,
        count,
    )


@means("why.leftovers")
def _(scene, cards):
    won = pile_of(scene.after, scene.side) - pile_of(scene.before, scene.side)
    return scene.after.is_over and named(cards) == won - scene.gathered


@means("why.leftover_kept")
def _(scene, card):
    return one(card) in pile_of(scene.after, scene.side)


@means("why.leftover_lost")
def _(scene, card):
    return one(card) in set(chain(*scene.after.captured)) - pile_of(scene.after, scene.side)


@means("why.safe", "why.safe_gone")
def _(scene, value, cards=(), count=0):
    """Of a build that the move makes or, in a reading, of one that stands."""
    yield is_safe(scene.after, value) if scene.move else is_safe(scene.before, value, must_leave_it=True)
    yield len(named(cards)) == count and (not count or are_all_the_takers(scene, value, named(cards)))


@means("why.survives")
def _(scene, chance):
    return forecast(chance, not is_threatened(scene.after, scene.move.value))


@means("why.risky_build")
def _(scene, value, chance):
    yield build_of(scene.after, value).owner == scene.seat
    yield forecast(chance, is_threatened(scene.after, value))


@means("why.gathers", "why.gathers_prizes")
def _(scene, count, cards=()):
    build = build_of(scene.after, scene.move.value)
    scoring = {card for card in build.cards if scene.scores(card, scene.side)}
    return len(build.cards) == count and named(cards) == scoring


@means("why.gives_prize")
def _(scene, card):
    return one(card) in scene.held & {*scene.after.table} and scene.scores(one(card), scene.side)


@means("why.keeps_prizes")
def _(scene, cards):
    return all(
        card in scene.after.hands[scene.seat] and scene.scores(card, scene.side) for card in named(cards)
    )


@means("why.last_card")
def _(scene, card):
    return one(card) in scene.after.table and not scene.after.hands[scene.seat] and not scene.after.stock


@means("why.trail_safe")
def _(scene, card):
    return not any(one(card) in used(reply) for reply in scene.replies)


@means("why.trail_unlikely")
def _(scene, card, chance):
    return forecast(chance, any(one(card) in used(reply) for reply in scene.replies))


@means("why.exposes")
def _(scene, card, chance):
    return forecast(chance, any(one(card) in used(each) and each.verb == "capture" for each in scene.replies))


@means("why.sets_up")
def _(scene, card, cards):
    later = to_play(scene.after, scene.seat, scene.held - {*scene.move.cards})
    return any({*each.cards} == named(card) and used(each) == named(cards) for each in captures(later))


@means("why.can_wait")
def _(scene, cards, card):
    def is_still_there(position):
        taking = (each for each in captures(position) if each.cards == (one(card),))
        return position.turn == scene.seat and any(named(cards) <= used(each) for each in taking)

    return all(is_still_there(scene.after.play(reply)) for reply in scene.replies)


@means("why.overlooks")
def _(scene, card, cards):
    more, taken = named(cards), used(scene.move)
    return (
        named(card) == {*scene.move.cards}
        and not more & taken
        and takes(scene.before, named(card), taken | more)
    )


@means("why.passes_over")
def _(scene, cards, card):
    return not named(cards) & used(scene.move) and can_take(scene.before, named(card), named(cards))


@means("why.allows_sweep")
def _(scene, chance):
    return forecast(
        chance, any(scene.after.play(each).sweeps != scene.after.sweeps for each in scene.replies)
    )


@means("why.empties")
def _(scene):
    return (
        not scene.after.table
        and not scene.after.builds
        and {each.verb for each in scene.replies} == {"trail"}
    )


@means("why.leaves_nothing")
def _(scene):
    return not any(reply.verb == "capture" for reply in scene.replies)


@means("why.leaves_little")
def _(scene, chance):
    return forecast(chance, any(reply.verb == "capture" for reply in scene.replies))
