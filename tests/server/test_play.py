from concurrent.futures import ThreadPoolExecutor

import pytest

from cassino import Position, Rules
from cassino.core.cards.pack import PACK
from cassino.core.game.record import Record
from cassino.core.rules.presets import PRESETS
from tests.live import Player, answer
from tests.server.helpers import pair, play_first, refused

EIGHTS = {"hands": [["3S", "8C", "9S", "KD"], ["4D", "7H", "QS", "JS"]], "table": ["5H", "3D", "9H"]}


def test_a_whole_game_against_the_computer_leaves_a_record_that_verifies(server):
    me = server.create(["human", "builder"], target=11, name="Ann")
    assert refused(me.get("/record")) == (409, "no_finished_hands")
    while (state := me.play_hand())["phase"] == "scored":
        assert answer(me.post("/ready"))["hand_index"] == state["hand_index"] + 1
    assert (state["phase"], state["turn"], state["moves"]) == ("over", None, [])
    assert state["totals"][state["winners"][0]] == max(state["totals"]) >= 11

    record = Record.parse(me.get("/record").content)
    record.verify()
    assert (record.totals, record.names) == (state["totals"], ("Ann", "Builder"))
    results = answer(me.get("/hands"))["hands"]
    assert results[-1] == state["result"]
    assert [sum(result["scores"][side]["total"] for result in results) for side in (0, 1)] == state["totals"]
    replayed = answer(server.http.post("/api/replay", json={"record": str(record)}))["hands"]
    assert [hand["totals"] for hand in replayed] == [result["totals"] for result in results]
    assert refused(me.move("AS trails")) == (409, "not_playing")


@pytest.mark.parametrize(("preset", "players"), [(name, 2 + n % 3) for n, name in enumerate(PRESETS)])
def test_a_finished_hand_replays_the_same_from_the_table_and_from_its_record(server, preset, players):
    me = server.create(["greedy", "human", "random", "builder"][:players], preset=preset, hands=1, name="Ann")
    state = me.play_hand()
    replay = answer(me.get("/hands/0"))
    assert replay["history"] == state["history"]
    position = Position.from_json(replay["positions"][0], Rules.preset(preset))
    for play, after in zip(replay["history"], replay["positions"][1:], strict=True):
        position = position.play(play["move"])
        assert position.to_json() == after
    assert [score.total for score in position.scores()] == state["totals"]
    assert state["counts"] == [score["counts"] for score in replay["scores"]]
    assert answer(server.http.post("/api/replay", json={"record": me.get("/record").text}))["hands"] == [
        replay
    ]


def test_an_illegal_move_is_explained_in_the_askers_language_and_changes_nothing(server):
    me = server.seat_at(EIGHTS, ["human", "human"])
    before = me.state()
    body = {"move": "KD trails", "version": before["version"]}
    english, chinese = (
        me.post("/moves", body),
        me.post("/moves", body, **{"Accept-Language": "zh-CN,en;q=0.5"}),
    )
    assert refused(english) == refused(chinese) == (422, "must_capture")
    assert "can't trail" in english.json()["message"]
    assert "垫牌" in chinese.json()["message"]
    assert refused(me.move("shuffle")) == (422, "unreadable_move")
    assert refused(me.players[1].move("4D trails")) == (409, "not_your_turn")
    assert refused(me.move("9S takes 9H", before["version"] + 1)) == (409, "stale_version")
    assert me.state() == before


def test_a_resend_changes_nothing_however_it_is_spelled_and_however_late(server):
    host, guest = pair(server, hands=2)
    first = host.state()
    move, version = first["moves"][0], first["version"]
    played = answer(host.move(move, version))
    assert answer(host.move(move.lower().replace(" ", "  "), version)) == played
    assert refused(guest.move(move, version)) == (409, "stale_version")
    other = next(card for card in PACK if card not in first["hand"])
    assert refused(host.move(f"{other} trails", version)) == (409, "stale_version")

    scored = host.play_hand(guest)
    assert answer(host.move(move, version))["version"] == scored["version"]
    host.post("/ready"), guest.post("/ready"), play_first(guest)
    later = play_first(host)
    assert answer(host.move(move, version))["version"] == later["version"]


def test_moves_sent_at_once_make_one_move(server):
    me = server.seat_at(EIGHTS, ["human", "human"])
    moves = ["9S takes 9H", "3S takes 3D"] * 4
    with ThreadPoolExecutor(8) as threads:
        statuses = list(threads.map(lambda move: me.move(move, 1).status_code, moves))
    [play] = me.state()["history"]
    assert statuses == [200 if move == play["move"] else 409 for move in moves]


def test_the_next_hand_waits_for_every_person_and_ready_is_harmless_otherwise(server):
    host, guest = pair(server, hands=2)
    assert answer(host.post("/ready"))["version"] == host.state()["version"] == 2
    host.play_hand(guest)
    waiting = answer(host.post("/ready"))
    assert (waiting["phase"], [seat["ready"] for seat in waiting["seats"]]) == ("scored", [True, False])
    assert answer(host.post("/ready"))["version"] == waiting["version"]
    dealt = answer(guest.post("/ready"))
    assert (dealt["phase"], dealt["dealer"], dealt["history"], dealt["result"]) == ("playing", 0, [], None)


def test_a_selection_is_told_what_it_can_do_or_why_nothing(server):
    me = server.seat_at(EIGHTS, ["human", "human"])

    def options(cards, loose):
        return answer(me.post("/options", {"cards": cards, "loose": loose}))

    build = options(["3S"], ["5H"])
    assert (build["moves"], build["refusal"]) == (["3S builds 8 with 5H"], None)
    assert (build["total"], build["total_with_hand"]) == (5, 8)
    alone = options(["8C"], [])
    assert (alone["moves"], alone["refusal"]["code"]) == ([], "must_capture")
    assert alone["takes"] == {"loose": ["3D", "5H"], "builds": []}
    assert options(["3S"], ["9H"])["refusal"]["code"] == "no_backing_card"
    assert refused(me.post("/options", {"cards": ["ZZ"]})) == (422, "unreadable_card")


def test_history_holds_what_an_animation_needs(server):
    me = server.seat_at({**EIGHTS, "stock": ["2C"]}, ["human", "human"])
    [play] = answer(me.move("3S builds 8 with 5H"))["history"]
    assert play.pop("text").startswith("Player 1 ")
    assert play == {
        "seat": 0, "move": "3S builds 8 with 5H", "verb": "build", "played": ["3S"], "loose": ["5H"],
        "builds": [], "value": 8, "cards": ["5H"], "table_before": ["3D", "5H", "9H"], "builds_before": [],
        "drew": 1, "dealt": False, "sweep": False, "refused": False,
    }  # fmt: skip
    renamed = answer(me.request("PATCH", body={"name": "安"}, **{"Accept-Language": "zh"}))
    assert renamed["history"][0]["text"].startswith("安")
    assert me.state()["history"][0]["text"].startswith("安 ")


@pytest.mark.parametrize(("setting", "taker"), [("last_capturer", 0), ("unscored", None)])
def test_the_result_names_the_leftovers(server, setting, taker):
    position = {
        "hands": [["9S"], ["4D"]],
        "table": ["9H", "KC"],
        "builds": [{"value": 8, "cards": ["3S", "5H"], "owner": 0}],
    }
    me = server.seat_at(position, ["human", "human"], switches={"leftovers": setting})
    assert me.play_hand(me.players[1])["result"]["leftovers"] == {
        "cards": ["3S", "4D", "5H", "KC"],
        "seat": taker,
    }


def test_a_failed_count_on_partner_is_announced_and_cannot_be_tried_again(server):
    position = {"hands": [["3S", "4S"], ["8D"], ["9C"], ["QH"]], "table": ["5H"]}
    me = server.seat_at(position, ["human"] * 4, switches={"backing": "partner"})

    def offered(card):
        return answer(me.post("/options", {"cards": [card], "loose": ["5H"]}))["on_partner"]

    assert me.state()["moves"] == ["3S trails", "4S trails"]
    assert "3S builds 8 with 5H" in offered("3S")
    assert refused(me.move("3S builds 8 with 5H")) == (422, "no_backing_card")
    seen = me.players[1].state()
    assert (seen["version"], seen["turn"], [play["refused"] for play in seen["history"]]) == (2, 0, [True])
    assert offered("4S") == []
    assert refused(me.move("4S builds 9 with 5H")) == (422, "partner_already_refused")


def test_undo_is_only_against_computers_and_is_marked_in_the_record(server):
    me = server.create(["human", "greedy"], hands=1)
    start = me.state()
    assert refused(me.post("/undo", {"version": start["version"]})) == (409, "cannot_undo")
    play_first(me)
    before = me.wait_for_turn()
    assert before["can_undo"]
    undone = answer(me.post("/undo", {"version": before["version"]}))
    assert (undone["hand"], undone["table"], undone["history"]) == (start["hand"], start["table"], [])
    assert refused(me.post("/undo", {"version": before["version"]})) == (409, "stale_version")
    answer(me.move(start["moves"][-1]))
    assert me.play_hand()["history"][0]["move"] == start["moves"][-1]
    assert "Seat 0: undo" in me.get("/record").text

    host, _ = pair(server)
    state = play_first(host)
    assert not state["can_undo"]
    assert refused(host.post("/undo", {"version": state["version"]})) == (409, "cannot_undo")


def test_a_crowded_table_lists_500_moves_and_takes_one_that_is_not_listed(server):
    hand = ["KS", "KH", "QS", "JS"]
    table = [card for card in PACK if card not in [*hand, "KD"]][:40]
    me = server.seat_at({"hands": [hand, ["KD"]], "table": table}, ["human", "human"], preset="casual")
    listed = me.state()["moves"]
    assert len(set(listed)) == 500
    assert answer(me.post("/options", {"cards": ["KS"]}))["takes"]["loose"] == table
    move = "KS takes 3H 4H 4C 5D 6S 7C 8S 9D 9C TH"
    assert move not in listed
    assert answer(me.move(move))["counts"][0]["cards"] == 11


def test_summaries_list_only_the_seats_that_the_tokens_hold(server):
    me, other = server.create(["human", "greedy"]), server.create(["human", "human"])
    held = [(me.id, me.token), (other.id, me.token), ("gone\0", me.token), (other.id, other.token)]
    body = {"tables": [{"id": table_id, "token": token} for table_id, token in held]}
    mine, wrong, gone, waiting = answer(server.http.post("/api/summaries", json=body))["tables"]
    assert (mine["phase"], mine["turn"], mine["seats"][1]["level"]) == ("playing", 0, "greedy")
    assert (wrong, gone, waiting["phase"]) == (None, None, "waiting")
    assert "hand" not in mine


def test_pass_and_play_holds_several_seats_and_is_ready_for_all_at_once(server):
    host = server.create(["human", "greedy", "local"], names=["Ann", None, "Cy"], hands=2)
    assert host.tokens[:2] == [host.token, None]
    state = host.play_hand(Player(server, host.id, 2, host.tokens[2]))
    assert [(s["name"], s["local"]) for s in state["seats"]] == [
        ("Ann", True),
        ("Greedy", False),
        ("Cy", True),
    ]
    assert answer(host.post("/ready"))["phase"] == "playing"
