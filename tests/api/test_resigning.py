import random
from base64 import b64encode

import pytest

from cassino import Game, Record, Rules
from cassino.tables import playing
from tests.api.device import Device
from tests.api.people import People


@pytest.mark.parametrize("between_hands", [False, True])
def test_with_two_players_the_resigner_has_lost_and_the_record_says_so(between_hands):
    table = People(["human", "human"], target=100)
    assert table.refusal(table.made, "/resign", {}, 409) == "not_playing"
    ann, bo = table.filled()
    before = table.finish_hand() if between_hands else table.look(ann)
    over = table.at(ann, "/resign", {})
    assert (over["phase"], over["winners"], over["resigned"]) == ("over", [1], 0)
    assert (over["totals"], over["moves"], over["turn"]) == (before["totals"], [], None)
    assert (over["notes"], table.look(bo)["notes"]) == (["You resigned."], ["Ann resigned."])
    assert table.at(ann, "/resign", {}) == Device(table.store).state(ann) == over
    assert table.refusal(bo, "/resign", {}, 409) == "not_playing"
    record = Record.parse(table.at(bo, "/record"))
    record.verify()
    assert (record.resigned, record.scoreboard.winners, len(record.hands)) == (0, (1,), 1)
    for person in (ann, bo):
        again = person | table.at(person, "/rematch", {})
    assert table.step(ann | {"id": again["id"]})


def test_partners_must_both_ask_and_either_can_call_it_off():
    table = People(["human"] * 4, target=100)
    ann, bo, cy, _ = table.filled()
    assert table.at(ann, "/resign", {})["phase"] == table.at(bo, "/resign", {})["phase"] == "playing"
    asking = [seat["resigning"] for seat in table.call("DELETE", cy, "/resign")["seats"]]
    assert asking == [False, True, False, False]
    assert table.at(cy, "/resign", {})["phase"] == "playing"
    table.finish_hand()
    for person in table.people:
        dealt = table.at(person, "/ready", {})
    assert not any(seat["resigning"] for seat in dealt["seats"])
    table.at(ann, "/resign", {})
    assert table.at(cy, "/resign", {})["winners"] == [1]


def test_a_computer_partner_agrees_at_once():
    table = People(["human", "greedy", "greedy", "greedy"])
    assert table.at(table.made, "/resign", {})["winners"] == [1]


def test_with_three_sides_the_computer_plays_the_seat_to_the_end():
    table = People(["human"] * 3, hands=2)
    ann, bo, cy = table.filled()
    left = table.at(ann, "/resign", {})
    assert (left["phase"], left["moves"], left["seats"][0]["resigned"]) == ("playing", [], True)
    move = {"move": f"{left['hand'][0]} trails", "version": left["version"]}
    assert table.refusal(ann, "/moves", move, 409) == "resigned"
    assert table.at(ann, "/take-back", {})["seats"][0]["stand_in"]
    table.finish_hand()
    for person in (bo, cy):
        table.at(person, "/ready", {})
    assert table.finish_hand()["phase"] == "over"
    assert Record.parse(table.at(bo, "/record")).retired == (0,)


def test_a_game_that_everyone_has_left_ends_with_its_hand():
    table = People(["human", "greedy", "greedy"], target=1000)
    assert table.at(table.made, "/resign", {})["phase"] == "playing"
    end = table.state(table.made)
    assert (end["phase"], end["hands_played"]) == ("over", 1)
    assert {end["totals"][side] for side in end["winners"]} == {max(end["totals"][1:])}
    assert 0 not in winners_everywhere(table, table.made)


def winners_everywhere(table, person):
    """Who has won, having checked that the table, the list, the record and the replay all say so."""
    state, text = Device(table.store).state(person), table.at(person, "/record")
    [summary] = table.post("/api/summaries", {"tables": [person]})["tables"]
    replay, record = table.post("/api/replay", {"record": text}), Record.parse(text)
    assert (state["phase"], record.scoreboard.is_over, str(record)) == ("over", True, text)
    assert state["winners"] == summary["winners"] == replay["winners"] == list(record.scoreboard.winners)
    assert list(Game.from_record(record).winners) == state["winners"]
    for verdict in filter(
        None, [state["verdict"], replay["verdict"], replay["hands"] and replay["hands"][-1]["verdict"]]
    ):
        assert [verdict["side"]] == state["winners"]
    return state["winners"]


@pytest.mark.parametrize("ending", ["highest", "lowest", "in_order", "count_out"])
def test_the_side_that_resigned_never_wins_although_its_seat_does_best(ending, monkeypatch):
    deals, luck = iter(range(1000)), random.Random(1)
    monkeypatch.setattr(playing.shuffle, "new_secret", lambda: f"{next(deals):064x}")
    monkeypatch.setattr("cassino.tables.seating.new_secret", playing.shuffle.new_secret)
    monkeypatch.setattr(
        "cassino.api.local.choose_move", lambda t: luck.choice([*t.view(t.turn).legal_moves()])
    )
    for _ in range(40):
        table = People(["human", "human", "random"], target=2, switches={"ending": ending})
        ann, bo = table.filled()
        table.at(ann, "/resign", {})
        while table.finish_hand(bo)["phase"] == "scored":
            table.at(bo, "/ready", {})
        winners, totals = winners_everywhere(table, bo), table.look(bo)["totals"]
        assert winners
        assert 0 not in winners
        best = min if ending == "lowest" else max
        if totals[0] == best(totals) != best(totals[1:]):
            assert "Ann resigned, and so could not win." in table.look(bo)["result"]["notes"]
            return
    pytest.fail("The resigned seat never did best")


def test_the_last_side_left_wins_at_once():
    table = People(["human"] * 3)
    ann, bo, cy = table.filled()
    table.at(cy, "/resign", {})
    assert table.at(ann, "/resign", {})["notes"] == [
        "Cy resigned, and so could not win.",
        "You resigned, and so could not win.",
    ]
    assert winners_everywhere(table, bo) == [1]


def test_partners_read_their_own_name_first():
    table = People(["human", "greedy"] * 2)
    ann, cy = table.filled()
    table.at(ann, "/resign", {})
    assert table.at(cy, "/resign", {})["notes"] == ["You and Ann resigned."]


@pytest.mark.parametrize("mark", [" (resigned)", "（已认输）", " (RESIGNED) "])
def test_one_whom_a_record_of_format_2_names_as_resigned_does_not_win(mark):
    game = Game(Rules(), players=3, seed=1, hands=1)
    while not game.is_over:
        game.play(next(iter(game.position.legal_moves())))
    [leader] = game.record().scoreboard.winners
    text = str(game.record(["Ann" + mark * (seat == leader) for seat in range(3)]))
    assert Record.parse(text).scoreboard.winners == (leader,)
    old = text.replace("record 3", "record 2")
    assert (Record.parse(old).names, Record.parse(old).retired) == (("Ann",) * 3, (leader,))
    device = Device()
    opened = device.post("/api/review/record", {"file": b64encode(old.encode()).decode()})
    assert leader not in device.post("/api/replay", opened)["winners"]


def test_the_last_person_who_has_not_resigned_cannot_leave_the_table_to_computers():
    table = People(["human", "human", "greedy"])
    ann, bo = table.filled()
    table.at(ann, "/resign", {})
    assert table.refusal(bo, "/stand-in", {"seat": 1}, 409) == "last_person"
