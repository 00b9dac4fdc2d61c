import pytest

from cassino.clubs.results import Result
from cassino.clubs.standings import Season


def result(sides, winners, marks=()):
    return Result("", sides, (0,) * len(sides), winners, 0, marks)


def test_a_win_moves_both_ratings_and_an_upset_moves_them_more():
    season = Season(1, 0).after([result(((1,), (2,)), (0,))] * 3)
    assert season.lines[1].rating - 1000 == pytest.approx(1000 - season.lines[2].rating)
    gains = [
        season.after([result(((1,), (2,)), (side,))]).lines[side + 1].rating - season.lines[side + 1].rating
        for side in (0, 1)
    ]
    assert 0 < gains[0] < gains[1]
    assert (season.lines[1].against[2], season.lines[2].against[1]) == ((3, 0, 0), (0, 0, 3))


def test_partners_share_a_result_and_two_losers_have_no_record_between_them():
    partners = Season(1, 0).after([result(((1, 3), (2, None)), (0,))]).lines
    assert {who: (line.won, dict(line.against)) for who, line in partners.items()} == {
        1: (1, {2: (1, 0, 0)}),
        3: (1, {2: (1, 0, 0)}),
        2: (0, {1: (0, 0, 1), 3: (0, 0, 1)}),
    }
    three = Season(1, 0).after([result(((1,), (2,), (3,)), (2,))]).lines
    assert three[1].against == {3: (0, 0, 1)}


def test_a_draw_is_no_win_and_a_marked_result_is_no_game():
    lines = Season(1, 0).after([result(((1,), (2,)), (0, 1)), result(((1,), (2,)), (0,), ("hints",))]).lines
    assert (lines[1].played, lines[1].won, lines[1].drawn, lines[1].rating) == (1, 0, 1, 1000)
