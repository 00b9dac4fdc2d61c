"""Every query about clubs, each on a connection that is in a transaction. Documents are opaque text here."""

import time
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, Select, case, delete, insert, select, union, update

from cassino.clubs.documents import ClubRow, ClubStep, Shelf
from cassino.server.storage.schema import club_games, club_results, club_shelf, clubs, presence, tables

_IS_FINISHED = tables.c.id.is_(None) | (tables.c.phase == "over")
_GAMES = club_games.outerjoin(tables, tables.c.id == club_games.c.table_id)


def add(connection: Connection, row: ClubRow) -> None:
    connection.execute(insert(clubs), row._asdict())


def newer(connection: Connection, club_id: str, known: int) -> tuple[int, str | None] | None:
    """The club's version, with its document unless that is the `known` one. None if there is no such club."""
    query = select(clubs.c.version, case((clubs.c.version != known, clubs.c.document)))
    row = connection.execute(query.where(clubs.c.id == club_id)).first()
    return (row[0], row[1]) if row else None


def public(connection: Connection) -> str | None:
    return connection.scalars(select(clubs.c.id).where(clubs.c.is_public).limit(1)).first()


def swap(connection: Connection, step: ClubStep) -> bool:
    """Stores all of the step, only if the stored version is the one before it."""
    row = step.row
    swapping = update(clubs).where(clubs.c.id == row.id, clubs.c.version == row.version - 1)
    if connection.execute(swapping.values(row._asdict())).rowcount != 1:
        return False
    if step.tables:
        connection.execute(insert(tables), [table._asdict() for table in step.tables])
        connection.execute(insert(club_games), [{"table_id": t.id, "club_id": row.id} for t in step.tables])
    if step.counted:
        connection.execute(delete(club_games).where(club_games.c.table_id.in_(step.counted)))
    if step.results:
        again = club_results.c.id.in_([result.id for result in step.results])
        connection.execute(delete(club_results).where(club_results.c.club_id == row.id, again))
        connection.execute(insert(club_results), [result._asdict() for result in step.results])
    if step.shelved:
        connection.execute(insert(club_shelf), step.shelved._asdict())
    return True


def remove(connection: Connection, club_id: str) -> bool:
    """Its tables stay with their players."""
    found = connection.execute(delete(clubs).where(clubs.c.id == club_id)).rowcount
    for owned in (club_games, club_results, club_shelf):
        connection.execute(delete(owned).where(owned.c.club_id == club_id))
    return bool(found)


def remove_idle(connection: Connection, seconds: float) -> None:
    idle = select(clubs.c.id).where(clubs.c.updated < time.time() - seconds, ~clubs.c.is_public)
    for club_id in connection.scalars(idle).all():
        remove(connection, club_id)


def due(connection: Connection) -> Sequence[str]:
    """The clubs with a game to count, or a round whose time is up."""
    with_results = select(club_games.c.club_id).select_from(_GAMES).where(_IS_FINISHED)
    return connection.scalars(union(with_results, select(clubs.c.id).where(clubs.c.due < time.time()))).all()


def finished_tables(connection: Connection, club_id: str) -> Sequence[str]:
    query = select(club_games.c.table_id).select_from(_GAMES)
    return connection.scalars(query.where(club_games.c.club_id == club_id, _IS_FINISHED)).all()


def results(connection: Connection, club_id: str, ids: Sequence[str]) -> list[str]:
    return list(connection.scalars(_results(club_id, club_results.c.id.in_(ids))))


def results_before(connection: Connection, club_id: str, number: int, most: int) -> list[str]:
    query = _results(club_id, club_results.c.number < number).order_by(club_results.c.number.desc())
    return list(connection.scalars(query.limit(most)))


def results_in(connection: Connection, club_id: str, season: int) -> list[str]:
    query = _results(club_id, club_results.c.season == season)
    return list(connection.scalars(query.order_by(club_results.c.number)))


def results_of(connection: Connection, club_id: str, member: int) -> list[str]:
    return list(connection.scalars(_results(club_id, club_results.c.members.contains(f" {member} "))))


def shelved(connection: Connection, club_id: str, kind: Shelf, number: int) -> str:
    query = select(club_shelf.c.document).filter_by(club_id=club_id, kind=kind, number=number)
    return connection.scalars(query).one()  # type: ignore[no-any-return]


def heard_since(connection: Connection, club_id: str, moment: float) -> Sequence[int]:
    """Members are noted in `presence` as a table's devices are, with the time when they were heard from."""
    query = select(presence.c.device).where(presence.c.table_id == club_id, presence.c.until > moment)
    return connection.scalars(query).all()


def _results(club_id: str, condition: ColumnElement[bool]) -> Select[str]:
    return select(club_results.c.document).where(club_results.c.club_id == club_id, condition)
