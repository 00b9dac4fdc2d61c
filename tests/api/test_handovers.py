"""Seats that change hands, and rematches."""

import pytest

from cassino import Record
from cassino.core.errors import InvalidRecord
from cassino.tables.refusal import Unavailable
from tests.api.device import Device
from tests.api.people import People


def moved(table, person):
    return person | table.at(person, "/claim", table.at(person, "/transfer", {}))


def invited(table, asker, seat):
    table.away = {seat}
    claimed = asker | table.at(asker, "/claim", table.at(asker, "/reinvite", {"seat": seat}))
    table.away = set()
    return claimed


def finished(seats=2):
    table = People(["human"] * seats, hands=1)
    people = table.filled()
    table.finish_hand()
    return table, *people


def test_a_seat_given_away_shows_in_the_log_and_the_record_and_its_holder_takes_it_back():
    table = People(["human", "human"], hands=1)
    ann, bo = table.filled()
    table.step()
    before = table.look(bo)
    assert not before["changed_hands"]
    thief = moved(table, invited(table, ann, 1))
    assert "You can take it back" in table.at(bo, "", status=401)["message"]
    assert table.at(bo, "/lost-seat", bo) | {"message": ""} == {"seat": 1, "can_reclaim": True, "message": ""}

    assert table.at(bo, "/reclaim", bo) == table.at(bo, "/reclaim", bo) == {"seat": 1, "token": bo["token"]}
    back = Device(table.store).at(bo, "")
    assert (back["hand"], back["moves"], back["changed_hands"]) == (before["hand"], before["moves"], True)
    assert [(each["how"], each["plays"]) for each in table.look(ann)["handovers"]] == [
        ("invited", 1),
        ("moved", 1),
        ("reclaimed", 1),
    ]
    assert table.refusal(thief, "", None, 401) == table.refusal(thief, "/reclaim", thief, 401) == "bad_token"

    table.finish_hand()
    text = table.at(ann, "/record")
    assert "\nHandover 1: invited, hand 1, move 2\n" in text
    assert str(Record.parse(text.upper().replace("\n", "\r\n").replace(",", "，"))).upper() == text.upper()
    assert table.post("/api/replay", {"record": text})["handovers"][2] == back["handovers"][2]["text"]
    with pytest.raises(InvalidRecord, match="not a change of hands"):
        Record.parse(text.replace("invited", "stolen"))


def test_a_seat_moved_by_its_own_holder_cannot_be_taken_back():
    table = People(["human", "human"])
    _, bo = table.filled()
    moved(table, bo)
    assert not table.at(bo, "/lost-seat", bo)["can_reclaim"]
    assert "moved to another device" in table.at(bo, "/reclaim", bo, status=401)["message"]


def test_one_who_came_by_invitation_sees_no_dealt_hand_by_taking_the_seat_back():
    table = People(["human", "human"], target=100)
    ann, _ = table.filled()
    impostor = invited(table, ann, 1)
    real = invited(table, ann, 1)
    table.finish_hand(ann)
    for person in (ann, real):
        table.at(person, "/ready", {})
    table.at(impostor, "/reclaim", impostor)
    assert table.look(impostor)["hand"] == []


def test_no_number_of_moves_hides_an_invitation_or_ends_the_right_to_come_back():
    table = People(["human", "human"])
    ann, bo = table.filled()
    thief = invited(table, ann, 1)
    for _ in range(110):
        thief = moved(table, thief)
    handovers = table.look(ann)["handovers"]
    assert (len(handovers), handovers[0]["how"]) == (100, "invited")
    assert table.at(bo, "/reclaim", bo)["seat"] == 1


def test_a_seat_is_taken_back_at_the_rematch_too():
    table = People(["human", "human"], hands=1)
    ann, bo = table.filled()
    thief = invited(table, ann, 1)
    table.finish_hand(ann)
    for person in (ann, thief):
        again = table.at(person, "/rematch", {})
    passed_on = moved(table, thief | again)
    table.at(bo, "/reclaim", bo)
    assert table.look(bo | again)["seat"] == 1
    assert table.refusal(passed_on, "", None, 401) == "bad_token"


@pytest.mark.parametrize("where", ["finished table", "rematch"])
def test_a_seat_that_moves_does_so_at_the_finished_table_and_at_its_rematch(where):
    table, ann, bo = finished()
    again = table.at(ann, "/rematch", {})
    token = moved(table, bo | again if where == "rematch" else bo)["token"]
    for place in ({}, again):
        assert table.refusal(bo | place, "", None, 401) == "bad_token"
        assert not table.look(bo | place | {"token": token})["changed_hands"]
    assert table.at(bo | {"token": token}, "/rematch", {}) == again
    assert table.look(ann | again)["phase"] == "playing"


def test_a_move_that_storage_cut_short_is_finished_by_its_resend(monkeypatch):
    table, ann, bo = finished()
    again, swap = table.at(ann, "/rematch", {}), table.store.swap
    claim = table.at(bo, "/transfer", {}) | {"key": "k" * 32}

    def failing(row, *others):
        if row.id == again["id"]:
            raise Unavailable("storage_unavailable")
        return swap(row, *others)

    with monkeypatch.context() as patch:
        patch.setattr(table.store, "swap", failing)
        table.at(bo, "/claim", claim, status=503)
    assert table.look(bo | again | table.at(bo, "/claim", claim))["seat"] == 1
    assert table.refusal(bo | again, "", None, 401) == "bad_token"


def test_the_host_stays_the_host_and_a_withdrawn_rematch_is_no_longer_offered():
    table, ann, bo = finished()
    first, commitment = table.at(bo, "/rematch", {}), table.look(ann)["next_commitment"]
    assert [seat["host"] for seat in table.look(bo | first)["seats"]] == [True, False]
    table.at(bo | first, "/leave", {})
    assert table.look(ann)["rematch"] is None
    assert table.look(ann)["next_commitment"] != commitment
    assert table.refusal(ann | first, "", None, 401) == "bad_token"
    second = table.at(bo, "/rematch", {})
    assert table.at(ann, "/rematch", {}) == second != first
    assert table.look(ann | second)["phase"] == "playing"


def test_one_who_left_a_rematch_that_others_want_may_come_back():
    table, ann, bo, cy = finished(3)
    for person in (ann, bo):
        again = table.at(person, "/rematch", {})
    table.at(bo | again, "/leave", {})
    assert table.at(cy, "/rematch", {}) == table.at(bo, "/rematch", {}) == again
    assert table.look(bo | again)["phase"] == "playing"


def test_a_rematch_goes_on_without_a_host_who_never_comes():
    table, _, bo, cy = finished(3)
    for person in (bo, cy):
        again = table.at(person, "/rematch", {})
    table.call("PUT", bo | again, "/seats/0", {"player": "greedy"}, status=403)
    table.away = {0}
    table.call("PUT", bo | again, "/seats/2", {"player": "greedy"}, status=403)
    assert table.call("PUT", bo | again, "/seats/0", {"player": "greedy"})["phase"] == "playing"


def test_two_people_on_each_of_two_devices():
    table = People(["human", "local", "human", "human"], names=["", "Al"], target=100)
    ann, al = table.made, table.made | {"token": table.made["tokens"][1]}
    cy = table.join("Cy")
    di = table.join("Di", beside=[cy["token"]])
    assert [seat["local"] for seat in table.look(al)["seats"]] == [True, True, False, False]
    assert [seat["local"] for seat in table.look(di)["seats"]] == [False, False, True, True]
    table.finish_hand(ann, al, cy, di)
    assert table.at(al, "/ready", {})["waiting_for"] == [2, 3]
    assert table.at(cy, "/ready", {})["phase"] == "playing"


def test_nobody_resigns_for_a_holder_who_may_come_back():
    table = People(["human", "human"])
    ann, bo = table.filled()
    newcomer = moved(table, invited(table, ann, 1))
    assert not table.look(newcomer)["can_resign"]
    assert table.refusal(newcomer, "/resign", {}, 409) == "seat_borrowed"
    table.at(bo, "/reclaim", bo)
    assert table.look(bo)["can_resign"]
    assert table.at(bo, "/resign", {})["winners"] == [0]
