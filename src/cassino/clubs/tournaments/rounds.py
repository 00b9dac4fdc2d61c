"""Starting a round, and scoring it."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cassino.clubs import games, open_tables
from cassino.clubs.club import Club, ClubChange
from cassino.clubs.tournaments import duplicate
from cassino.clubs.tournaments.entering import running
from cassino.clubs.tournaments.tournament import FEWEST, FEWEST_FOR_DUPLICATE, Pairing, Round, Tournament
from cassino.core.hand.shuffle import new_secret
from cassino.tables import club_play
from cassino.tables.club_game import ClubGame
from cassino.tables.refusal import Conflict
from cassino.tables.table import Table

PATIENCE_SECONDS = 120


class Played(NamedTuple):
    """How a tournament's game ended."""

    margins: Sequence[int]  # In the first seat's favour, hand by hand.
    winners: Sequence[int]
    is_by_default: bool  # Someone resigned or never came, so no margin can change who won.


def played_at(table: Table | None, margins: Sequence[int]) -> Played:
    """A table that is lost, or at which time was called before anyone had moved, scores for neither.

    Whoever left the game to the computer has given it up.
    """
    if table is None or (table.scoreboard.is_out_of_time and not _has_begun(table)):
        return Played((), (), is_by_default=True)
    board, absent = table.scoreboard, club_play.sides_played_for(table)
    if absent:
        return Played((), [side for side in board.contenders if side not in absent], is_by_default=True)
    return Played(margins, board.winners, any(seat.resigned for seat in table.seats))


def out_of_time(table: Table, minutes: int | None, here: Sequence[bool]) -> Table:
    """Ends a game whose round is over. `here` is by seat.

    Whoever has kept a present opponent waiting has lost. Otherwise the finished hands decide.
    """
    patience = min(PATIENCE_SECONDS, 60 * minutes / 2) if minutes else PATIENCE_SECONDS
    late = table.waiting_for
    if len(late) == 1 and here[1 - late[0]] and time.time() - table.waiting_since > patience:
        return club_play.forfeit(table, late[0])
    return club_play.call_time(table)


def check_may_start(tournament: Tournament) -> None:
    fewest = FEWEST_FOR_DUPLICATE if tournament.is_duplicate else FEWEST
    if tournament.round_in_play:
        raise Conflict("round_in_play")
    if len(tournament.entrants) < fewest:
        raise Conflict("few_entrants", count=fewest)


def start(club: Club, pairings: Sequence[Pairing]) -> ClubChange:
    tournament = running(club)
    check_may_start(tournament)
    deadline = tournament.minutes and time.time() + 60 * tournament.minutes
    deals = new_secret() if tournament.is_duplicate else None
    game = ClubGame(club.id, deals, is_sealed=tournament.is_duplicate, deadline=deadline)
    seated, tables = list(pairings), []
    for index, pairing in enumerate(pairings):
        if pairing.second is not None:
            club = open_tables.stand_up(open_tables.stand_up(club, pairing.first), pairing.second)
            club, table = games.begin(club, pairing.players, tournament.terms, game, tournament.number)
            seated[index] = replace(pairing, table=table.id)
            tables.append(table)
    rounds = (*tournament.rounds, Round(tuple(seated), deadline))
    return ClubChange(replace(club, tournament=replace(tournament, rounds=rounds)), tuple(tables))


def call_time(club: Club) -> Club:
    """Ends the round now, as its deadline would."""
    tournament = running(club)
    if not (current := tournament.round_in_play):
        return club
    rounds = (*tournament.rounds[:-1], replace(current, deadline=time.time()))
    return replace(club, tournament=replace(tournament, rounds=rounds))


def stop(club: Club) -> Club:
    club = call_time(club)
    return replace(club, tournament=replace(running(club), was_stopped=True))


def scored(tournament: Tournament, played: Mapping[str, Played]) -> Tournament:
    """With these games of the round in play. Those of a duplicate round must all come together."""
    hands = [game.margins for game in played.values()]
    sums = duplicate.margins_over_the_field(hands) if tournament.is_duplicate else map(sum, hands)
    margins = dict(zip(played, sums, strict=True))

    def decided(pairing: Pairing) -> Pairing:
        if pairing.table is None or pairing.table not in played:
            return pairing
        game, margin = played[pairing.table], round(margins[pairing.table], 6)
        winners = game.winners
        if tournament.is_duplicate and not game.is_by_default:
            winners = [seat for seat, own in enumerate((margin, -margin)) if own >= 0]
        first, second = (1 / len(winners) if seat in winners else 0 for seat in range(2))
        return replace(pairing, points=(first, second), margin=margin)

    *earlier, current = tournament.rounds
    return replace(
        tournament, rounds=(*earlier, replace(current, pairings=tuple(map(decided, current.pairings))))
    )


def struck(tournament: Tournament, table: str, is_struck: bool) -> Tournament:
    """A struck game scores for neither player."""

    def marked(pairing: Pairing) -> Pairing:
        return replace(pairing, is_struck=is_struck) if pairing.table == table else pairing

    rounds = tuple(replace(each, pairings=tuple(map(marked, each.pairings))) for each in tournament.rounds)
    return replace(tournament, rounds=rounds)


def _has_begun(table: Table) -> bool:
    return bool(table.hands_played or (table.hand and table.hand.history))
