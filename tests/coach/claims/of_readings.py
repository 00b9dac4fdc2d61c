"""What each sentence of "Read the table" means."""

from dataclasses import replace
from itertools import combinations

from cassino import IllegalMove, Move
from cassino.coach.wording import move_in_words
from cassino.i18n.phrases import text_of
from tests.coach.claims.of_moves import counts_as, is_threatened
from tests.coach.claims.scene import (
    build_of,
    captures,
    forecast,
    means,
    moves_of,
    named,
    one,
    rivals_before,
    to_play,
    used,
)


def seat_called(scene, name):
    players = scene.before.players
    place = name.key.removeprefix("coach.who.")
    assert (place == "partner") == (scene.before.partnerships and place in ("partner", "opposite"))
    assert (place == "opponent") == (players == 2)
    places = {"opponent": 1, "next": 1, "previous": -1, "later": name.values.get("count")}
    return (scene.seat + places.get(place, players // 2)) % players


def pips(scene, item):
    """What a loose card or a build adds to a sum; None if it can't be in one."""
    if isinstance(item, int):
        return item if scene.rules.builds_in_sums and not build_of(scene.before, item).multiple else None
    rank = "A23456789TJQK".index(item[0]) + 1
    return None if rank > 10 and scene.rules.courts == "pair_only" else rank


def totals(scene, items):
    """What some items add up to, with an ace counting 14 too where it may."""
    low = sum(pips(scene, item) for item in items)
    has_high_ace = scene.rules.high_cards == "either" and any(str(item)[0] == "A" for item in items)
    return {low, low + 13 * has_high_ace}


def matches(scene, card):
    values = counts_as(scene.rules, card)
    by_rank = not values or (card[0] == "A" and scene.rules.high_cards in ("ace", "either"))
    loose = {
        each
        for each in scene.before.table
        if (each[0] == card[0] if by_rank else pips(scene, each) in values)
    }
    return loose | values & {build.value for build in scene.before.builds}


def own_moves(scene, value):
    return [move for move in moves_of(to_play(scene.before, scene.seat, scene.held)) if value in move.builds]


def after_trail(scene, card):
    """The trail as if it were the seat's turn."""
    if scene.before.turn != scene.seat:
        scene = replace(scene, hand=type(scene.hand)(to_play(scene.before, scene.seat)))
    return scene.with_move(Move.parse(f"{one(card)} trails"))


def alone(position, seat, card):
    return to_play(position, seat, [card])


@means("read.pair")
def _(scene, card, cards):
    return one(card) in scene.held and named(cards) == matches(scene, one(card))


@means("read.no_pairs")
def _(scene):
    return not any(matches(scene, card) for card in scene.held)


@means("read.sum")
def _(scene, card, cards):
    parts = named(cards)
    yield one(card) in scene.held and len(parts) > 1
    yield parts <= {*scene.before.table, *(build.value for build in scene.before.builds)}
    yield bool(totals(scene, parts) & counts_as(scene.rules, one(card)))


@means("read.no_sums")
def _(scene):
    items = [*scene.before.table, *(build.value for build in scene.before.builds)]
    items = [item for item in items if pips(scene, item)]
    sums = set().union(*(totals(scene, some) for size in range(2, 8) for some in combinations(items, size)))
    return not any(sums & counts_as(scene.rules, card) for card in scene.held)


@means("read.build_can_take")
def _(scene, value, cards):
    taking = (move for move in own_moves(scene, value) if move.verb == "capture")
    return named(cards) == {move.cards[0] for move in taking if len(move.cards) == 1}


@means("read.build_can_spoil")
def _(scene, value, move):
    return move in map(move_in_words, own_moves(scene, value))


@means("read.build_out_of_reach")
def _(scene, value):
    return not own_moves(scene, value)


@means("read.build_survives")
def _(scene, value):
    owner = build_of(scene.before, value).owner
    waiting = rivals_before(scene.before, owner)
    return bool(scene.before.hands[owner]) and not any(scene.before.hands[seat] for seat in waiting)


@means("read.build_chance")
def _(scene, value, chance):
    return forecast(chance, not is_threatened(scene.before, value))


@means("read.build_left")
def _(scene, value, chance):
    yield scene.before.turn == scene.seat
    yield forecast(chance, not is_threatened(scene.before, value, leaves_it=True))


@means("read.holds_exactly")
def _(scene, name, cards):
    return named(cards) == scene.unseen == set(scene.before.hands[seat_called(scene, name)])


@means("read.aims")
def _(scene, name, value, cards, count):
    seat = seat_called(scene, name)
    yield build_of(scene.before, value).owner == seat and len(named(cards)) == count
    yield bool(named(cards) & set(scene.before.hands[seat]))


@means("read.lacked")
def _(scene, name, cards):
    seat = seat_called(scene, name)
    turns = zip(scene.hand.history, scene.hand.positions, strict=True)
    play, then = [(play, position) for play, position in turns if play.seat == seat][-1]
    return play.move.verb == "trail" and not named(cards, scene.unseen) & set(then.hands[seat])


@means("read.likely")
def _(scene, name, cards, count, chance):
    yield len(named(cards, scene.unseen)) == count
    yield forecast(chance, named(cards, scene.unseen) & set(scene.before.hands[seat_called(scene, name)]))


@means("read.no_clues")
def _(scene):
    return all(set(hand) != scene.unseen or not hand for hand in scene.before.hands)


@means("read.prizes_out")
def _(scene, cards):
    sides = range(len(scene.before.sides))
    return named(cards) == {card for card in scene.unseen if any(scene.scores(card, side) for side in sides)}


@means("read.trail")
def _(scene, card, cards, chance):
    trail = after_trail(scene, card)
    data = trail.after

    def takes(other):
        return any(one(card) in used(move) for move in captures(alone(data, data.turn, other)))

    yield named(cards, scene.unseen) == set(filter(takes, scene.unseen))
    yield forecast(chance, any(one(card) in used(each) and each.verb == "capture" for each in trail.replies))


@means("read.trail_safe")
def _(scene, card):
    return not any(one(card) in used(reply) for reply in after_trail(scene, card).replies)


@means("read.trail_built_on")
def _(scene, card):
    return not any(
        one(card) in used(each) and each.verb == "capture" for each in after_trail(scene, card).replies
    )


@means("read.trail_sweep")
def _(scene, card, cards):
    after = after_trail(scene, card).after
    everything = {*after.table, *(build.value for build in after.builds)}
    sweepers = named(cards, scene.unseen)
    yield all(everything in map(used, captures(alone(after, after.turn, card))) for card in sweepers)
    for move in captures(after):
        if used(move) == everything and {*move.cards} <= sweepers:
            yield after.play(move).sweeps != after.sweeps


@means("read.trail_opens")
def _(scene, card, cards):
    after = after_trail(scene, card).after

    def takers(position, card):
        able = {other: captures(alone(position, after.turn, other)) for other in scene.unseen}
        return {other for other, moves in able.items() if any(card in used(move) for move in moves)}

    yield all(takers(after, card) - takers(scene.before, card) for card in named(cards))


def is_the_referees_refusal(scene, phrase):
    """A reading with no trail to offer quotes the referee."""
    position = to_play(scene.before, scene.seat, scene.held)
    try:
        position.check(f"{position.hands[scene.seat][0]} trails")
    except IllegalMove as refusal:
        no_trail = not any(move.verb == "trail" for move in moves_of(position))
        return no_trail and text_of(refusal.phrase, "en") == phrase.text("en")
    return False
