import pytest

from cassino import Record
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
    assert Record.parse(table.at(bo, "/record")).names == ("Ann (resigned)", "Bo", "Cy")


def test_a_game_that_everyone_has_left_ends_with_its_hand():
    table = People(["human", "greedy", "greedy"], target=1000)
    assert table.at(table.made, "/resign", {})["phase"] == "playing"
    end = table.state(table.made)
    assert (end["phase"], end["hands_played"]) == ("over", 1)
    assert {end["totals"][side] for side in end["winners"]} == {max(end["totals"][1:])}
    assert 0 not in end["winners"]
