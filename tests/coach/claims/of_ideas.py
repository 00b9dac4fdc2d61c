"""What it is for a move to have each idea. The better move must have it, and the worse one must lack it."""

from functools import lru_cache

from cassino.coach.advice.comparison import Comparison
from cassino.coach.stakes import LEFTOVERS, stakes_of
from tests.coach.claims.of_moves import counts_as, is_sure
from tests.coach.claims.of_searches import DEALS, ERRORS, SEED, minimax, searched_again
from tests.coach.claims.scene import (
    MEANINGS,
    Forecast,
    build_of,
    captures,
    moves_of,
    named,
    one,
    side_of,
    to_play,
    used,
)

LEAST_GAIN = 0.05


def has(*keys):
    def declare(function):
        def meaning(scene, **values):
            yield bool(function(scene, **values))
            yield not function(other(scene), **values)

        MEANINGS.update({f"idea.{key}": meaning for key in keys})
        return function

    return declare


def gains(*keys):
    """For an idea that says only where the gain is, which `is_the_cause` checks."""

    def declare(function):
        MEANINGS.update({f"idea.{key}": function for key in keys})
        return function

    return declare


def is_the_cause(scene, idea, is_exact):
    """In fresh deals the move is no worse, and it gains where the idea says."""
    view, moves = scene.view, (scene.move, scene.against)
    yield "stake" not in idea.sentence.values or [each.name for each in idea.place.stakes] == [
        idea.sentence.values["stake"]
    ]
    gain = Comparison(view, *moves, is_exact, DEALS, SEED).gain(idea.place)
    yield gain.points + ERRORS * gain.error >= LEAST_GAIN
    if is_exact and view.began is None:
        better, worse = (minimax(scene.before.play(move), scene.seat) for move in moves)
        yield better > worse
    else:
        again = searched_again(view, *moves)
        yield again.margin(scene.move) - again.margin(scene.against) + ERRORS * again.error(*moves) > 0
    yield Forecast(Comparison(view, *moves, is_exact).gain(idea.place).points, gain.points, False)


def other(scene):
    return scene.with_move(scene.against, scene.move)


def won(scene):
    return scene.gathered if scene.move.verb == "capture" else set()


def kept(scene):
    return scene.held - {*scene.move.cards}


def trails(scene, card):
    return scene.move.verb == "trail" and {*scene.move.cards} == named(card)


def builds(scene, value):
    return scene.move.verb == "build" and scene.move.value == value


def laid(scene):
    return {"build": {scene.move.value}, "trail": {*scene.move.cards}, "capture": set()}[scene.move.verb]


def scoring(scene, cards):
    return all(scene.scores(card, scene.side) for card in named(cards))


@lru_cache(maxsize=256)
def _captures_with(position, card):
    return [*map(used, captures(to_play(position, position.turn, [card])))]


def takers(scene, items):
    return {card for card in scene.unseen if any(items & each for each in _captures_with(scene.after, card))}


def next_moves(scene):
    return moves_of(to_play(scene.after, scene.seat, kept(scene))) if kept(scene) else []


def of_rank(scene, card):
    return {each for each in scene.unseen if each[0] == card[0]}


def owner_side(scene, value):
    return side_of(scene.before, build_of(scene.before, value).owner)


@has("prizes.take")
def _(scene, cards):
    return named(cards) <= won(scene) - scene.held and scoring(scene, cards)


@has("prizes.bank")
def _(scene, cards):
    return named(cards) <= won(scene) & scene.held and scoring(scene, cards)


@has("sums.all")
def _(scene, card, cards):
    return named(card) <= won(scene) and named(cards) <= used(scene.move)


@has("sums.more")
def _(scene, count):
    return len(won(scene)) == count > len(won(other(scene)))


@has("take_first.theirs")
def _(scene, value):
    return won(scene) and value in scene.move.builds and owner_side(scene, value) != scene.side


@has("take_first.take_over")
def _(scene, value):
    return (
        scene.move.verb == "build" and value in scene.move.builds and owner_side(scene, value) != scene.side
    )


@has("take_first.own")
def _(scene, value):
    is_ours = owner_side(scene, value) == scene.side
    return won(scene) and value in scene.move.builds and is_ours and takers(other(scene), {value})


@has("take_first.wait")
def _(scene, cards):
    later = [used(move) for move in next_moves(scene) if move.verb == "capture"]
    is_left = not named(cards) & used(scene.move) and any(named(cards) <= each for each in later)
    return is_left and not takers(scene, named(cards))


@has("take_first.loose")
def _(scene, cards):
    return named(cards) <= won(scene) and all(takers(other(scene), {card}) for card in named(cards))


@has("take_first.sure")
def _(scene, count):
    return len(won(scene)) == count


@has("build_up.prize")
def _(scene, value, cards):
    return builds(scene, value) and named(cards) <= scene.gathered and scoring(scene, cards)


@has("build_up.more")
def _(scene, count):
    return scene.move.verb == "build" and len(build_of(scene.after, scene.move.value).cards) + 1 == count


@has("build_up.both")
def _(scene, card):
    return scene.move.verb == "build" and named(card) == {*scene.move.cards} and won(other(scene))


@has("safe_build.sure")
def _(scene, value):
    return builds(scene, value) and not takers(scene, {value})


@has("safe_build.safer")
def _(scene, value):
    return builds(scene, value) and len(takers(scene, {value})) < len(
        takers(other(scene), laid(other(scene)))
    )


@has("safe_build.double")
def _(scene, value):
    return builds(scene, value) and build_of(scene.after, value).multiple and scene.rules.extend == "anyone"


@has("safe_build.avoid")
def _(scene, value):
    return not builds(scene, value) and builds(other(scene), value) and takers(other(scene), {value})


@has("safe_trail.dead")
def _(scene, card):
    return trails(scene, card) and not of_rank(scene, one(card))


@has("safe_trail.fewer")
def _(scene, **words):
    mine, theirs = takers(scene, named(words["card"])), takers(other(scene), named(words["other"]))
    return trails(scene, words["card"]) and trails(other(scene), words["other"]) and len(mine) < len(theirs)


@has("no_sums.prize", "no_sums.cards")
def _(scene, cards):
    is_left = named(cards) <= {*scene.after.table}
    return is_left and all(len(takers(scene, {c})) < len(takers(other(scene), {c})) for c in named(cards))


@has("hold_back.prize")
def _(scene, card):
    return one(card) in kept(scene) and scoring(scene, card) and not won(other(scene))


@has("hold_back.wait")
def _(scene, card, cards):
    ranks = {"A23456789TJQK".index(each[0]) + 1 for each in named(cards)}
    is_awaited = named(cards) <= scene.unseen and scoring(scene, cards)
    return one(card) in kept(scene) and is_awaited and ranks <= counts_as(scene.rules, one(card))


@has("hold_back.live")
def _(scene, card):
    return one(card) in kept(scene) and len(of_rank(scene, one(card))) > len(
        of_rank(scene, scene.move.cards[0])
    )


@has("set_up.keep", "set_up.trail")
def _(scene, taker, cards, card=None):
    later = [({*move.cards}, used(move)) for move in next_moves(scene) if move.verb == "capture"]
    return (named(taker), named(cards)) in later and (card is None or trails(scene, card))


@has("set_up.build")
def _(scene, card, value):
    return any(move.value == value and {*move.cards} == named(card) for move in next_moves(scene))


@has("read_hand.build", "read_hand.trail")
def _(scene, value=None, card=None):
    if not (builds(scene, value) if value else trails(scene, card)):
        return False
    seat, turns = scene.after.turn, zip(scene.hand.history, scene.hand.positions, strict=True)
    play, then = [(play, position) for play, position in turns if play.seat == seat][-1]
    able = takers(scene, laid(scene))
    with_each = (to_play(then, seat, [*play.move.cards, each]) for each in able)
    is_shown = not any(play.move in moves_of(position) for position in with_each)
    return play.move.verb == "trail" and able and is_shown and not able & {*then.hands[seat]}


@has("races.clinch")
def _(scene, stake):
    data = scene.before.to_json() | {
        "hands": [[]] * scene.before.players,
        "table": [],
        "builds": [],
        "stock": [],
    }
    data["captured"][scene.seat] += won(scene)
    return is_sure(scene, type(scene.before).from_json(data | {"last_capturer": None}, scene.rules), stake)


@has("races.settled")
def _(scene):
    is_settled = any(score.tally.cards >= 27 for score in scene.before.scores())
    return is_settled and len(won(scene)) < len(won(other(scene)))


@has("races.spades")
def _(scene, cards):
    own, instead = ([card[1] for card in won(each)] for each in (scene, other(scene)))
    return named(cards) <= won(scene) and len(own) == len(instead) and own.count("S") > instead.count("S")


@has("races.keep_spade")
def _(scene, card):
    return one(card) in kept(scene) and one(card)[1] == "S" != scene.move.cards[0][1] and laid(scene)


@has("sweeps.make")
def _(scene):
    return scene.after.sweeps[scene.seat] > scene.before.sweeps[scene.seat]


def sweepers(scene):
    after, setting = scene.after, scene.rules.sweeps
    is_final = not after.stock and sum(map(len, after.hands)) == 1
    counts = {"every": True, "while_stock": after.stock, "final_play": is_final}[setting]
    everything = {*after.table, *(build.value for build in after.builds)}
    return [card for card in scene.unseen if counts and everything in _captures_with(after, card)]


@has("sweeps.deny")
def _(scene):
    return not sweepers(scene)


@has("sweeps.fewer")
def _(scene):
    return len(sweepers(scene)) < len(sweepers(other(scene)))


@has("force.must")
def _(scene):
    return {reply.verb for reply in scene.replies} == {"capture"}


def is_partners(scene, value):
    return scene.before.partnerships and build_of(scene.before, value).owner == (scene.seat + 2) % 4


@has("feed.add")
def _(scene, value):
    return is_partners(scene, value) and builds(scene, value)


@has("feed.leave")
def _(scene, value):
    return is_partners(scene, value) and value not in scene.move.builds


@has("feed.trail")
def _(scene, card, value):
    backers = {each for each in scene.unseen if value in counts_as(scene.rules, each)}
    return is_partners(scene, value) and trails(scene, card) and backers <= takers(scene, named(card))


@has("dodge.prize")
def _(scene, cards):
    return scene.rules.ending == "lowest" and not named(cards) & won(scene) and scoring(scene, cards)


@has("dodge.cards")
def _(scene):
    return scene.rules.ending == "lowest" and len(won(scene)) < len(won(other(scene)))


@has("dodge.unload")
def _(scene, card):
    return scene.rules.ending == "lowest" and trails(scene, card)


@gains("last_capture.keep", "last_capture.play", "dodge.leftovers")
def _(scene, card=()):
    yield named(card) <= kept(scene) & {*scene.against.cards} and scene.rules.leftovers == "last_capturer"
    sign = -1 if scene.rules.ending == "lowest" else 1
    is_exact = searched_again(scene.view, scene.move, scene.against).exact
    better, worse = Comparison(scene.view, scene.move, scene.against, is_exact, DEALS, SEED).shares(LEFTOVERS)
    yield sign * (better - worse) > -ERRORS * (0.5 / DEALS) ** 0.5 * (not is_exact)


@gains("prizes.ahead", "races.ahead", "sweeps.ahead", "last_capture.ahead", "dodge.ahead")
def _(scene, stake):
    """The stake that is named is one that these rules have."""
    return any(each.name == stake for each in stakes_of(scene.rules))


@gains("races.game")
def _(scene):
    return scene.board.terms.target is not None and scene.view.began is not None
