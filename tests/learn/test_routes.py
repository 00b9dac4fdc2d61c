import pytest

from cassino.core.cards.pack import PACK
from tests.live import LiveServer


@pytest.fixture(scope="module")
def post(tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("learn")) as server:

        def post(path, status=200, lang="en", **body):
            answer = server.http.post(f"/api/learn/{path}", json=body, headers={"Accept-Language": lang})
            assert answer.status_code == status, answer.text
            return answer.json()

        yield post


def test_a_lesson_shows_no_hidden_card_and_no_move_list(post):
    [first, _] = post("lessons/partner_build")["steps"]
    assert first["state"]["moves"] == []
    assert "8C" not in str(first)


def test_only_the_mistake_that_a_step_asks_for_is_offered(post):
    assert post("lessons/mistakes/1/options", cards=["4S"], loose=["5H"])["moves"] == ["4S builds 9 with 5H"]
    assert post("lessons/mistakes/1/options", cards=["8C"], loose=["KD"])["moves"] == []


def test_a_ruling_follows_the_rules_and_the_language(post):
    question = {"hand": "4c 9♠", "table": "红桃9", "move": "4c 垫"}
    refused = post("ruling", lang="zh", **question)["ruling"]
    assert (refused["code"], refused["move"]) == ("must_capture", "4C trails")
    assert "不能垫牌" in refused["reason"]
    assert post("ruling", preset="casual", **question)["ruling"]["legal"]


def test_a_crowded_table_lists_only_its_first_moves(post):
    found = post("ruling", hand="KS", table=" ".join(PACK[:44]), picked={"cards": ["KS"], "loose": PACK[:44]})
    assert (len(found["moves"]), found["more_moves"]) == (500, True)


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("lessons/nothing", {}, "no_such_lesson"),
        ("lessons/trail/7/moves", {"move": "3C trails"}, "no_such_lesson"),
        ("lessons/trail/0/moves", {"move": "pass"}, "unreadable_move"),
        ("rules", {"preset": "poker"}, "unknown_preset"),
        ("ruling", {"hand": "4C", "table": "4C"}, "repeated_card"),
        ("ruling", {"hand": "4C", "table": "[9: 3S 5H]"}, "bad_build"),
        ("ruling", {"hand": "4C", "picked": {"builds": [-1]}}, "no_such_build"),
        ("ruling", {"hand": "4C " * 1000}, "text_too_long"),
        ("score", {"players": 7}, "player_count"),
        ("score", {"first_dealer": 2}, "no_such_player"),
        ("score", {"entries": [[{"jokers": 1}, {}]]}, "unknown_count"),
        ("score", {"entries": [[{}]]}, "wrong_sides"),
        ("score", {"entries": [[{}, {}]] * 201}, "bad_request"),
    ],
)
def test_bad_input_is_refused_by_name(post, path, body, code):
    assert post(path, 422, **body)["code"] == code
