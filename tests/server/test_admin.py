"""`cassino admin`, beside a node that is serving the same database."""

import json

import pytest

from cassino.cli.app import run
from tests.live import answer
from tests.server.helpers import pair, play_first, refused, watching
from tests.server.threaded import ThreadedServer


@pytest.fixture(params=["sqlite", "postgres"])
def node(request, tmp_path):
    database = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None
    with ThreadedServer(tmp_path, database) as server:
        yield server


@pytest.fixture
def admin(node, capsys):
    def command(*arguments, status=0):
        assert run(["admin", *arguments, "--database", node.database]) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return command


def test_a_table_is_found_and_deleted_and_its_node_stops_serving_it(node, admin):
    (host, guest), (unwatched, _) = pair(node, hands=2), pair(node)
    kept = node.create(["human", "human"], name="王小明")
    host.play_hand(guest)
    state = unwatched.state()
    counts = json.loads(admin("counts", "--json"))
    assert [counts[name] for name in ("tables_waiting", "tables_playing", "tables_over", "hands")] == [
        1,
        2,
        0,
        1,
    ]
    assert [each["id"] for each in json.loads(admin("find", "ANN", "--json"))] == [host.id, unwatched.id]
    assert admin("find", "小明").split()[::3] == [kept.id, "waiting"]
    link = f"{node.url}/#/join/{host.id}/{host.invite}"
    assert admin("find", link).endswith("under way  Ann, Bo\n")

    with watching(guest) as feed:
        feed.next()
        admin("delete", link)
        assert feed.ending() == ("no_table", 4404)
    admin("delete", unwatched.id)
    assert refused(unwatched.move(state["moves"][0], state["version"])) == (404, "no_table")
    assert refused(host.get()) == refused(host.get("/record")) == (404, "no_table")
    assert kept.state()["phase"] == "waiting"
    assert "Finished hands: 0" in admin("counts")
    assert "Nothing here has the id" in admin("delete", host.id, status=2)


def test_a_name_is_erased_at_once_and_the_game_goes_on(node, admin):
    (host, guest), (namesake, _) = pair(node), pair(node)
    longer = node.create(["human", "human"], name="Anna")
    play_first(host)
    before = guest.state()
    with watching(guest) as feed:
        feed.next()
        assert "in 1 place" in admin("erase", " ａｎｎ ", "--only", host.id)
        assert "Ann" not in json.dumps(feed.next())
    assert namesake.state()["seats"][0]["name"] == "Ann"
    assert "in 1 place" in admin("erase", "Ann")
    assert [each.state()["seats"][0]["name"] for each in (namesake, longer)] == ["Player 1", "Anna"]
    assert len(answer(guest.move(before["moves"][0]))["history"]) == 2
    for nobody in ("Ann", " "):
        assert "Nobody here is called" in admin("erase", nobody, status=2)


def test_a_database_that_is_not_there_is_not_made(tmp_path, capsys):
    assert run(["admin", "counts", "--database", str(tmp_path / "typo")]) == 2
    assert ("no file" in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [])
