import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from cassino import Rules
from cassino.clubs.game_terms import TableTerms
from cassino.clubs.tournaments.duplicate import margins_over_the_field
from cassino.clubs.tournaments.pairing import next_pairings
from cassino.clubs.tournaments.tournament import Pairing, Round, Tournament
from cassino.core.game.terms import Terms


def tournament_of(players, system, **fields):
    return Tournament(1, "Cup", system, TableTerms(Terms(Rules())), entrants=tuple(range(players)), **fields)


def after_round(tournament, first_wins):
    pairings = [
        each if each.second is None else replace(each, points=(1, 0) if first_wins(each) else (0, 1))
        for each in next_pairings(tournament)
    ]
    assert sorted(who for each in pairings for who in each.players) == tournament.active
    return replace(tournament, rounds=(*tournament.rounds, Round(tuple(pairings))))


def played_out(tournament, first_wins):
    while not tournament.is_over:
        tournament = after_round(tournament, first_wins)
    return tournament


def meetings(tournament):
    return Counter(frozenset(each.players) for each in tournament.pairings())


@pytest.mark.parametrize("players", [3, 4, 7, 10, 64])
def test_in_a_round_robin_all_meet_once_and_an_odd_field_has_a_bye_each(players):
    done = played_out(tournament_of(players, "round_robin"), lambda _: True)
    byes = [(who,) for who in range(players) if players % 2]
    assert meetings(done) == Counter(map(frozenset, [*combinations(range(players), 2), *byes]))
    leads = Counter(each.first for each in done.pairings() if each.second is not None)
    assert all(abs(leads[who] - (players - 1) / 2) <= 1 for who in range(players))


@pytest.mark.parametrize("players", [3, 4, 5, 9, 16, 33])
def test_a_swiss_repeats_no_meeting_and_no_bye(players):
    chance = random.Random(players)
    done = played_out(tournament_of(players, "swiss"), lambda _: chance.random() < 0.5)
    assert len(done.rounds) == done.round_count
    assert set(meetings(done).values()) == {1}


def test_a_swiss_pairs_equals_and_so_finds_the_best():
    done = played_out(tournament_of(16, "swiss"), lambda each: each.first > each.second)
    assert [place.points for place in done.places()] == [4, *[3] * 4, *[2] * 6, *[1] * 4, 0]
    assert done.places()[0].member == 15


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_one_who_withdraws_is_not_paired_and_keeps_their_points(system):
    begun = after_round(tournament_of(6, system), lambda each: each.first == 2 or each.second != 2)
    done = played_out(replace(begun, withdrawn=(2,)), lambda _: True)
    assert sum(2 in each.players for each in done.pairings()) == 1
    assert next(place.points for place in done.places() if place.member == 2) == 1


def test_ties_go_to_the_harder_opponents_and_in_duplicate_to_the_margin():
    first = Round((Pairing(0, 1, "a", (1, 0), 1), Pairing(2, 3, "b", (1, 0), 9)))
    second = Round((Pairing(1, 4, "c", (1, 0), 0),))
    plain = tournament_of(5, "swiss", rounds=(first, second))
    assert [place.member for place in plain.places()][:3] == [0, 1, 2]
    assert [place.member for place in replace(plain, is_duplicate=True).places()][:3] == [2, 0, 1]


def test_duplicate_measures_each_hand_against_the_tables_that_finished_it():
    assert margins_over_the_field([[7, -3], [5, -3], [9]]) == [0, -3, 3]
    assert margins_over_the_field([[4, 2], [4]]) == [2, 0]
