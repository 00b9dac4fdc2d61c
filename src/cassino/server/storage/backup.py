"""A backup is one SQLite file, whichever kind of database it came from."""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    MetaData,
    NullPool,
    create_engine,
    func,
    insert,
    inspect,
    select,
)
from sqlalchemy.exc import SQLAlchemyError

from cassino.core.errors import CassinoError
from cassino.i18n.text import printable
from cassino.server.storage import schema
from cassino.server.storage.engines import bare_engine, cause_of, lift_timeouts, open_engine, shown, url_of

_OURS = {"alembic_version", *schema.metadata.tables}
_COMPANIONS = ("-wal", "-shm", "-journal")
_ROWS_AT_A_TIME = 500


def back_up(database: str, file: Path) -> int:
    """Copies a database, which may be in use, and says how many tables it holds."""
    if _companions(file) or (file.exists() and not _may_be_replaced(file)):
        raise CassinoError("bad_backup.in_the_way", file=printable(str(file)))
    with _failing_clearly(), _scratch_beside(file) as scratch:
        count = _snapshot(url_of(database), scratch)
        scratch.replace(file)
    return count


def restore(file: Path, database: str) -> tuple[int, Path | None]:
    """Says how many tables were restored, and where a SQLite file that was in the way has gone."""
    target = url_of(database)
    path = Path(target.database or "").resolve() if target.get_backend_name() == "sqlite" else None
    if path == file.resolve():
        raise CassinoError("bad_backup.same_file", file=shown(target))
    with _failing_clearly(), _scratch_beside(path or Path(tempfile.gettempdir(), "cassino")) as scratch:
        count = _snapshot(url_of(str(file)), scratch)
        open_engine(str(scratch), shown_as=printable(str(file))).dispose()  # Migrates it, or refuses it.
        if path is None:
            _fill(open_engine(database), scratch)
            return count, None
        aside = _set_aside(path)
        scratch.replace(path)
        return count, aside


def _snapshot(source: URL, file: Path) -> int:
    if source.get_backend_name() == "sqlite" and not Path(source.database or "").is_file():
        raise CassinoError("unreadable_file.missing", path=shown(source))
    with _one_moment(bare_engine(source)) as reading, _plain_engine(file).begin() as writing:
        found = MetaData()
        found.reflect(reading, only=lambda name, _: name in _OURS)
        if "tables" not in found.tables or "alembic_version" not in found.tables:
            raise CassinoError("bad_backup.foreign", file=shown(source))
        found.create_all(writing)
        return _copy(found, reading, writing)


def _fill(engine: Engine, file: Path) -> None:
    with _plain_engine(file).connect() as reading, engine.begin() as writing:
        lift_timeouts(writing)
        if _count(writing) or writing.execute(select(schema.clubs.c.id).limit(1)).first():
            raise CassinoError("bad_backup.not_empty", url=shown(engine.url))
        _copy(schema.metadata, reading, writing)
    engine.dispose()


def _copy(layout: MetaData, reading: Connection, writing: Connection) -> int:
    for table in layout.sorted_tables:
        if table.name != schema.presence.name:  # Who was online means nothing later.
            for rows in reading.execute(select(table)).mappings().partitions(_ROWS_AT_A_TIME):
                writing.execute(insert(table), list(map(dict, rows)))
    return _count(writing)


def _count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(schema.tables)).scalar_one()


@contextmanager
def _one_moment(engine: Engine) -> Iterator[Connection]:
    """A connection that sees the database as it was when it first looked."""
    try:
        with engine.connect() as connection:
            if engine.name == "sqlite":
                connection.exec_driver_sql("BEGIN")
            else:
                lift_timeouts(connection.execution_options(isolation_level="REPEATABLE READ"))
            yield connection.execution_options(stream_results=True)
    finally:
        engine.dispose()


def _set_aside(path: Path) -> Path | None:
    """Moves a database away with its companions, which would otherwise be applied to the next one."""
    if path.exists() and _is_in_use(path):
        raise CassinoError("bad_backup.in_use", file=printable(str(path)))
    if not path.exists() and not _companions(path):
        return None
    folder = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y%m%d-%H%M%S-"), dir=path.parent))
    for each in filter(Path.exists, [*_companions(path), path]):
        each.replace(folder / each.name)
    return folder


def _is_in_use(path: Path) -> bool:
    """In WAL mode every open connection holds a shared lock, which keeps an exclusive one out."""
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def _may_be_replaced(file: Path) -> bool:
    """Only an empty file or an earlier backup may. A database that a server has used is in WAL mode."""
    try:
        with _plain_engine(file).connect() as connection:
            is_served = connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
            return not file.stat().st_size or (inspect(connection).has_table("tables") and not is_served)
    except SQLAlchemyError:
        return False


def _companions(path: Path) -> list[Path]:
    return [each for suffix in _COMPANIONS if (each := path.with_name(path.name + suffix)).exists()]


def _plain_engine(file: Path) -> Engine:
    return create_engine(url_of(str(file)), poolclass=NullPool, hide_parameters=True)


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, and that a failure does not leave behind."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{path.name}-", dir=path.parent) as folder:
        scratch = Path(folder, path.name)
        scratch.touch(mode=0o600)
        yield scratch


@contextmanager
def _failing_clearly() -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        raise CassinoError("bad_backup", cause=cause_of(error)) from None
