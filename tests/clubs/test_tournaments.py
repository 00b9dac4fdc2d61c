from dataclasses import replace

from cassino import Record
from cassino.server.admin import actions
from tests.clubs.members import found, leave_to_the_computer
from tests.live import answer, eventually
from tests.server.helpers import play_first, refused


def entered(server, players, **fields):
    """The organiser, who does not play, and the players."""
    organiser, *others = found(server, "Org", *"ABCDEFGH"[:players])
    organiser.ask("POST", "/tournament", {"title": "Cup", **fields})
    for member in others:
        member.ask("PUT", f"/tournament/entrants/{member.number}")
    return organiser, others


def next_round(organiser, players):
    """Each table's two seats."""
    organiser.ask("POST", "/tournament/round")
    playing = [member.table() for member in players if any(not g["is_over"] for g in member.page()["games"])]
    seats = sorted(playing, key=lambda each: (each.id, each.seat))
    return list(zip(seats[::2], seats[1::2], strict=True))


def points(member):
    return {place["name"]: place["points"] for place in member.page()["tournament"]["places"]}


def test_a_round_robin_of_three_is_played_out_and_shelved(server):
    organiser, players = entered(server, 3, system="round_robin")
    screen = replace(organiser, token=organiser.ask("POST", "/links")["screen"])
    for number in (1, 2, 3):
        [seats] = next_round(organiser, players)
        assert organiser.ask("POST", "/tournament/round", {"round": number})["tournament"]["round"] == number
        assert refused(organiser.request("POST", "/tournament/round")) == (409, "round_in_play")
        assert refused(organiser.request("PUT", "/tournament/entrants/1")) == (409, "entries_closed")
        answer(max(seats, key=lambda each: each.state()["seats"][each.seat]["name"]).post("/resign"))
    assert screen.ask("GET", "/tournament")["tournament"]["phase"] == "over"
    assert screen.request("GET").status_code == 401
    assert points(organiser) == {"A": 3, "B": 2, "C": 1}
    assert organiser.standings() == {"A": (2, 2), "B": (2, 1), "C": (2, 0), "Org": (0, 0)}

    organiser.ask("PATCH", f"/results/{seats[0].id}")
    assert sum(points(organiser).values()) == 5
    organiser.ask("POST", "/tournament", {"title": "Next"})
    assert organiser.ask("GET", "/tournaments/1")["phase"] == "over"
    assert refused(organiser.request("POST", "/tournament/round")) == (409, "few_entrants")


def test_withdrawing_or_leaving_gives_up_the_game_in_play(server):
    organiser, players = entered(server, 4)
    next_round(organiser, players)
    [(first, _), (second, _)] = [each["names"] for each in organiser.page()["tournament"]["pairings"]]
    gone = [players["ABCD".index(name)] for name in (first, second)]
    gone[0].ask("DELETE", f"/tournament/entrants/{gone[0].number}")
    gone[1].ask("DELETE", f"/members/{gone[1].number}")
    assert points(organiser) == {name: name not in (first, second) for name in "ABCD"}
    [pairing] = organiser.ask("POST", "/tournament/round")["tournament"]["pairings"]
    assert set(pairing["names"]) == set("ABCD") - {first, second}


def test_when_time_is_up_the_finished_hands_decide_unless_someone_held_play_up(server, skip_ahead):
    organiser, players = entered(server, 6, minutes=10, target=100)
    played, stalled, begun = next_round(organiser, players)
    skip_ahead(300)
    play_first(stalled[0])
    skip_ahead(290)
    totals = played[0].play_hand(played[1])["totals"]
    play_first(begun[0])
    for member in players:
        member.page()
    assert organiser.page()["tournament"]["phase"] == "playing"
    skip_ahead(11)
    eventually(lambda: played[0].state()["phase"] == "over")
    scored = points(organiser)

    def of(seats):
        return [scored[each["name"]] for each in seats[0].state()["seats"]]

    assert of(played) == [total == max(totals) for total in totals]
    assert (of(stalled), of(begun)) == ([1, 0], [0.5, 0.5])
    assert played[0].state()["notes"] == ["Time was called, so the finished hands decide the game."]
    assert Record.parse(played[0].get("/record").text).called_off
    marks = {result["id"]: result["marks"] for result in organiser.page()["results"]}
    assert (marks[played[0].id], marks[begun[0].id]) == ([], ["unplayed"])


def test_a_table_to_which_nobody_came_scores_for_neither(server):
    organiser, players = entered(server, 3)
    next_round(organiser, players)
    assert organiser.ask("DELETE", "/tournament")["tournament"]["phase"] == "over"
    assert sorted(points(organiser).values()) == [0, 0, 1]


def test_one_who_leaves_the_game_to_the_computer_loses_whatever_it_scores(server, skip_ahead):
    organiser, players = entered(server, 3, hands=1)
    [(present, _)] = next_round(organiser, players)
    leave_to_the_computer(present, skip_ahead)
    organiser.ask("DELETE", "/tournament/round")
    assert organiser.page()["tournament"]["pairings"][0]["points"] == [1, 0]


def test_a_club_that_the_operator_deletes_leaves_no_deal_sealed(server):
    organiser, players = entered(server, 4, duplicate=True)
    tables = next_round(organiser, players)
    actions.delete(server.database, organiser.id)
    assert [Record.parse(first.get("/record").text).called_off for first, _ in tables] == [True, True]


def test_duplicate_deals_alike_tells_nothing_until_all_finish_and_scores_against_the_field(server):
    organiser, players = entered(server, 4, duplicate=True, hands=2)
    fast, slow = next_round(organiser, players)

    def play_game(seats, randomness):
        dealt = []
        for _ in range(2):
            dealt.append([(state["hand"], state["table"]) for state in (each.state() for each in seats)])
            if seats is slow and (moves := seats[0].state()["moves"]):
                answer(seats[0].move(moves[-1]))
            state = seats[0].play_hand(seats[1])
            for each in seats:
                each.post("/ready", {"randomness": randomness * 32})
        return dealt, state

    dealt, state = play_game(fast, "a")
    assert (state["phase"], state["result"]["shuffle"], state["club"]["sealed"]) == ("over", None, True)
    for path in ("/record", "/hands", "/hands/0"):
        assert refused(fast[0].get(path)) == (409, "deal_sealed")
    assert refused(slow[0].post("/watch-link")) == (409, "deal_sealed")
    assert slow[0].get("/hints").status_code == 403
    page = organiser.page()
    assert page["results"] == []
    assert sorted(
        (each["is_over"], each["points"], each["margin"]) for each in page["tournament"]["pairings"]
    ) == [
        (False, None, 0),
        (True, None, 0),
    ]

    dealt_again, other = play_game(slow, "b")
    assert dealt_again == dealt
    assert dealt[0] != dealt[1]
    lead = (state["totals"][0] - state["totals"][1]) - (other["totals"][0] - other["totals"][1])
    pairings = {each["names"][0]: each for each in organiser.page()["tournament"]["pairings"]}
    ours = pairings[state["seats"][0]["name"]]
    assert (ours["margin"], ours["points"][0]) == (lead, 0.5 if lead == 0 else lead > 0)
    assert fast[0].state()["result"]["shuffle"] == slow[0].state()["result"]["shuffle"] is not None
    assert len(Record.parse(fast[0].get("/record").text).hands) == 2
    assert next_round(organiser, players)[0][0].state()["hand"] != dealt[0][0][0]
