import csv
import io
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from cassino.clubs import members
from cassino.server.admin import actions
from cassino.server.storage import backup
from tests.clubs.members import SHEET, beat, found, leave_to_the_computer, seat
from tests.live import Player, answer, eventually
from tests.server.helpers import refused
from tests.server.threaded import ThreadedServer


def stored_text(server):
    with closing(sqlite3.connect(server.folder / "tables.sqlite")) as database:
        return "\n".join(database.iterdump())


def test_two_who_seek_play_under_the_clubs_terms_and_the_result_is_counted(server):
    ann, bob, cy = found(server, "Ann", "Bob", "Cy", preset="royal", switches={"sweeps": "every"}, target=1)
    ann.ask("POST", "/seek")
    assert ann.ask("POST", "/seek")["games"] == []
    first, second = seat(ann, bob)
    state = first.state()
    assert (state["rules"]["changes"], state["target"], state["club"]["id"]) == (
        {"sweeps": "every"},
        1,
        ann.id,
    )
    assert [each["name"] for each in state["seats"]] == ["Ann", "Bob"]
    assert (cy.page()["games"], cy.page()["open_tables"]) == ([], [])

    while not (winners := first.play_hand(second)["winners"]):  # A level hand decides nothing.
        for player in (first, second):
            answer(player.post("/ready", {}))
    [winner] = winners
    assert cy.standings() == {"Ann": (1, winner == 0), "Bob": (1, winner == 1), "Cy": (0, 0)}
    assert bob.table().state()["phase"] == "over"
    assert refused(first.post("/rematch")) == (409, "no_rematch")
    assert not any(secret in stored_text(server) for secret in (ann.token, ann.invite, first.token))


def test_a_token_opens_only_its_own_club_and_seat(server):
    (ann, bob), [other] = found(server, "Ann", "Bob"), found(server, "Dee")
    table, _ = seat(ann, bob)
    for token in ("none", other.token, table.token, ann.invite):
        assert refused(replace(ann, token=token).request("GET")) == (401, "not_a_member")
    assert table.token not in bob.request("GET").text
    assert refused(ann.request("POST", "/join", {"invite": other.invite})) == (403, "bad_invite")


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PATCH", "", {"title": "Mine"}),
        ("DELETE", "", None),
        ("POST", "/links", None),
        ("DELETE", "/links", None),
        ("DELETE", "/members/3", None),
        ("DELETE", "/members/3/name", None),
        ("POST", "/tables", None),
        ("DELETE", "/tables/1", None),
        ("PATCH", "/results/x", None),
        ("POST", "/seasons", None),
        ("POST", "/tournament", {"title": "Cup"}),
        ("DELETE", "/tournament", None),
        ("PUT", "/tournament/entrants/3", None),
        ("DELETE", "/tournament/entrants/3", None),
        ("POST", "/tournament/round", None),
        ("DELETE", "/tournament/round", None),
    ],
)
def test_only_the_organiser_organises(server, method, path, body):
    _, bob, _ = found(server, "Ann", "Bob", "Cy")
    assert refused(bob.request(method, path, body)) == (403, "organiser_only")


def test_the_organiser_withdraws_the_link_removes_a_member_hands_over_and_closes(server):
    ann, bob, cy = found(server, "Ann", "Bob", "bob")
    assert [each["name"] for each in ann.page()["members"]] == ["Ann", "Bob", "bob 2"]
    beat(bob, cy)
    ann.ask("DELETE", "/links")
    ann.ask("DELETE", f"/members/{cy.number}")
    assert refused(cy.request("GET")) == (401, "not_a_member")
    assert refused(cy.request("POST", "/join", {"invite": cy.invite})) == (403, "bad_invite")
    assert ann.standings()["bob 2"] == (1, 0)
    replace(ann, invite=ann.ask("POST", "/links")["invite"]).bring("Dee")

    assert refused(ann.request("DELETE", "/members/1")) == (409, "organiser_stays")
    ann.ask("PATCH", "", {"organiser": bob.number})
    ann.ask("DELETE", "/members/1")
    bob.ask("DELETE")
    assert refused(bob.request("GET")) == (404, "no_club")


def test_an_erased_name_is_nowhere_and_the_others_keep_their_results(server):
    ann, zed = found(server, "Ann", "Zebedee")
    beat(ann, zed)
    ann.ask("POST", "/seasons")
    beat(zed, ann)
    seat(ann, zed)
    zed.ask("DELETE", f"/members/{zed.number}/name")
    assert "Zebedee" not in stored_text(server)
    assert ann.standings() == {"Ann": (1, 0)}
    assert ann.page()["results"][0]["sides"] == [["Former member"], ["Ann"]]


def test_a_membership_moves_with_its_seats_and_its_games_still_count(server):
    ann, bob = found(server, "Ann", "Bob")
    finished = beat(ann, bob)
    old, other = seat(ann, bob)
    claim = {"code": ann.ask("POST", "/transfer")["code"], "key": "k" * 32}
    moved = replace(ann, token=ann.ask("POST", "/claim", claim)["token"])
    assert ann.ask("POST", "/claim", claim)["token"] == moved.token
    assert refused(ann.request("POST", "/claim", {"code": claim["code"]})) == (403, "bad_code")
    assert (ann.request("GET").status_code, old.get().status_code) == (401, 401)
    assert moved.table().state()["hand"]
    assert Player(server, finished, 0, moved.table().token).state()["phase"] == "over"
    answer(other.post("/resign"))
    assert moved.standings()["Ann"] == (2, 2)


def test_a_game_with_a_hint_or_a_seat_that_changed_hands_is_marked_and_does_not_count(server):
    ann, bob = found(server, "Ann", "Bob")
    first, second = seat(ann, bob, hints=True)
    answer(first.get("/hints"))
    answer(second.post("/resign"))
    first, second = seat(ann, bob)
    assert first.get("/hints").status_code == 403
    answer(first.post("/claim", {"code": answer(first.post("/transfer"))["code"]}))
    answer(second.post("/resign"))
    assert [result["marks"] for result in ann.page()["results"]] == [["changed_hands"], ["hints"]]
    assert ann.standings() == {"Ann": (0, 0), "Bob": (0, 0)}


def test_the_computer_wins_no_game_for_a_member_and_spares_them_no_loss(server, skip_ahead):
    ann, bob = found(server, "Ann", "Bob")
    for resigner, marks in ((0, ["computer"]), (1, [])):
        seats = seat(ann, bob, target=100)
        assert refused(seats[1].post("/stand-in", {"seat": 1})) == (409, "own_stand_in")
        leave_to_the_computer(seats[0], skip_ahead)
        answer(seats[resigner].post("/resign"))
        assert ann.page()["results"][0]["marks"] == marks
    assert ann.standings() == {"Ann": (1, 1), "Bob": (1, 0)}


def test_a_seat_that_was_given_away_can_be_taken_back_after_the_membership_has_moved(server, skip_ahead):
    ann, bob = found(server, "Ann", "Bob")
    first, old = seat(ann, bob)
    skip_ahead(100)
    answer(first.post("/claim", answer(first.post("/reinvite", {"seat": 1}))))
    new = replace(bob, token=bob.ask("POST", "/claim", bob.ask("POST", "/transfer"))["token"]).table()
    assert old.post("/reclaim", {"token": old.token}).status_code == 401
    assert answer(new.post("/reclaim", {"token": new.token}))["seat"] == 1


def test_six_members_play_and_one_wins(server):
    six = found(server, *"ABCDEF")
    seats = seat(*six, players=6)
    for each in seats[1:]:
        answer(each.post("/resign"))
    assert six[0].standings() == {name: (1, name == "A") for name in "ABCDEF"}
    assert [member.page()["games"][0]["seat"] for member in six] == list(range(6))


def test_the_organiser_opens_a_table_for_partners_who_choose_their_seats(server):
    ann, *others = found(server, "Ann", "B", "C", "D", "E")
    [table] = ann.ask("POST", "/tables", {"players": 4})["open_tables"]
    path = f"/tables/{table['number']}"
    others[0].ask("POST", path, {"seat": 2})
    assert refused(others[1].request("POST", path, {"seat": 2})) == (409, "seat_changed")
    for member in others[1:]:
        member.ask("POST", path)
    assert [each["name"] for each in others[0].table().state()["seats"]] == ["C", "D", "B", "E"]
    assert (ann.page()["games"], ann.page()["open_tables"]) == ([], [])


def test_nobody_is_seated_with_a_member_who_has_gone(server, skip_ahead):
    ann, bob = found(server, "Ann", "Bob")
    ann.ask("POST", "/seek")
    assert [each["here"] for each in bob.page()["members"]] == [True, True]
    skip_ahead(200)
    page = bob.ask("POST", "/seek")
    assert [each["here"] for each in page["members"]] == [False, True]
    assert (page["games"], [table["seats"] for table in page["open_tables"]]) == ([], [["Bob", None]])


def test_a_sheet_counts_once_and_striking_it_takes_its_rating_back(server):
    ann, bob = found(server, "Ann", "Bob")
    beat(ann, bob)
    before = ann.page()["standings"]
    sent = {"sheet": SHEET, "members": [bob.number, ann.number]}
    for member in (bob, ann):
        [result, _] = member.ask("POST", "/results", sent)["results"]
    assert (result["totals"], result["sender"]) == ([10, 1], "Bob")
    assert ann.standings() == {"Ann": (2, 1), "Bob": (2, 1)}
    assert ann.ask("PATCH", f"/results/{result['id']}")["standings"] == before
    ann.ask("PATCH", f"/results/{result['id']}", {"struck": False})
    assert ann.standings() == {"Ann": (2, 1), "Bob": (2, 1)}

    assert (
        refused(bob.request("POST", "/results", sent | {"sheet": SHEET | {"hands": 2}}))[1]
        == "sheet_unfinished"
    )
    for wrong in ([1, 1], [1, None], [1, 2, None], [1, 99]):
        assert bob.request("POST", "/results", sent | {"members": wrong}).status_code in (404, 422)


def test_a_closed_season_keeps_its_standings_and_a_name_is_no_formula(server):
    ann, bob = found(server, '=HYPERLINK("x"),1', "王小明")
    table = beat(ann, bob)
    page = ann.ask("POST", "/seasons", {"title": "Spring"})
    assert [season["title"] for season in page["seasons"]] == ["Season 1", "Spring"]
    assert set(ann.standings().values()) == {(0, 0)}
    assert refused(ann.request("PATCH", f"/results/{table}")) == (409, "season_closed")
    [record] = bob.ask("GET", "/seasons/1")["standings"][0]["against"]
    assert (record["name"], record["won"], record["lost"]) == ("王小明", 1, 0)
    rows = csv.reader(io.StringIO(bob.request("GET", "/seasons/1/csv").content.decode("utf-8-sig")))
    assert [row[:3] for row in rows] == [
        ["Name", "Games", "Won"],
        ['\'=HYPERLINK("x"),1', "1", "1"],
        ["王小明", "1", "0"],
    ]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_two_nodes_pair_each_seeker_once_and_count_each_result_once(tmp_path, kind, request):
    database = request.getfixturevalue("postgres").new_database() if kind == "postgres" else None
    with (
        ThreadedServer(tmp_path, database) as one,
        ThreadedServer(tmp_path, database) as two,
        ThreadPoolExecutor(8) as threads,
    ):
        club = [replace(each, server=(one, two)[n % 2]) for n, each in enumerate(found(one, *"ABCDEFGH"))]
        list(threads.map(lambda member: member.ask("POST", "/seek"), club))
        assert [len(member.page()["games"]) for member in club] == [1] * 8
        losers = [table for table in (member.table() for member in club) if table.seat == 1]
        list(threads.map(lambda table: answer(table.post("/resign")), losers))
        for page in threads.map(lambda member: member.page(), club):
            assert (
                sorted((line["played"], line["won"]) for line in page["standings"])
                == [(1, 0)] * 4 + [(1, 1)] * 4
            )
        assert [result["number"] for result in page["results"]] == [4, 3, 2, 1]


def test_a_result_is_counted_whole_after_a_failure_in_mid_count_with_nobody_asking(tmp_path):
    with (
        ThreadedServer(tmp_path) as server,
        closing(sqlite3.connect(tmp_path / "tables.sqlite", 30)) as database,
    ):
        ann, bob = found(server, "Ann", "Bob")
        database.execute(
            "CREATE TRIGGER cut BEFORE INSERT ON club_results BEGIN SELECT RAISE(ABORT, 'cut'); END"
        )
        beat(ann, bob)
        assert ann.request("GET").status_code == 503
        server.kill()
        database.execute("DROP TRIGGER cut")
        server.start()
        eventually(lambda: database.execute("SELECT * FROM club_results").fetchall())
        assert ann.standings() == {"Ann": (1, 1), "Bob": (1, 0)}


def test_the_operator_opens_one_club_to_all_erases_and_deletes_and_a_backup_has_clubs(tmp_path, monkeypatch):
    with ThreadedServer(tmp_path) as server:
        (ann, bob), [dee] = found(server, "Ann", "Bob"), found(server, "Dee")
        beat(ann, bob)
        backup.back_up(server.database, tmp_path / "copy")
        assert answer(server.http.get("/api/clubs")) == {"club": None}
        for club in (dee, ann):
            actions.open_lobby(server.database, f"https://cards.example/#/club/{club.id}")
        assert answer(server.http.get("/api/clubs"))["club"]["id"] == ann.id
        assert dee.request("POST", "/join").status_code == 403

        monkeypatch.setattr(members, "MOST_MEMBERS", 3)
        idle, _ = (replace(ann, invite="").bring(name) for name in ("Idle", "New"))
        assert (idle.request("GET").status_code, list(ann.standings())) == (401, ["Ann", "Bob", "New"])

        assert [each.kind for each in actions.find(server.database, "dee")] == ["club"]
        assert actions.erase(server.database, "BOB") == 2
        assert list(ann.standings()) == ["Ann", "Player 2", "New"]
        actions.delete(server.database, ann.id)
        assert (ann.request("GET").status_code, actions.counts(server.database)["club_results"]) == (404, 0)
    with ThreadedServer(tmp_path, f"sqlite:///{tmp_path / 'copy'}") as restored:
        assert replace(ann, server=restored).standings() == {"Ann": (1, 1), "Bob": (1, 0)}
