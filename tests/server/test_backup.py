import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from cassino.cli.app import run
from cassino.server.storage.backup import back_up
from cassino.server.storage.engines import open_engine
from tests.server.helpers import pair, play_first
from tests.server.threaded import ThreadedServer


def cassino(capsys, *arguments):
    status = run(list(map(str, arguments)))
    printed = capsys.readouterr()
    return status, printed.out + printed.err


def test_a_backup_can_be_made_again_and_restores_over_a_crashed_database(tmp_path, capsys):
    backup, database = tmp_path / "safe" / "backup.sqlite", tmp_path / "tables.sqlite"
    with ThreadedServer(tmp_path) as server:
        pairs = [pair(server) for _ in range(12)]
        for _ in range(2):
            assert cassino(capsys, "backup", backup, "--database", server.database)[0] == 0
            saved = [host.state() for host, _ in pairs]
            for host, guest in pairs:
                play_first(guest if host.state()["turn"] else host)
        assert stat.S_IMODE(backup.stat().st_mode) == 0o600
        assert list(backup.parent.iterdir()) == [backup]
        status, said = cassino(capsys, "restore", backup, "--database", database)
        assert (status, "Stop it" in said) == (2, True)

        files = {path: path.read_bytes() for path in tmp_path.glob("tables.sqlite*")}
        server.kill()
        for path, as_a_crash_leaves_it in files.items():
            path.write_bytes(as_a_crash_leaves_it)
        assert database.with_name("tables.sqlite-wal").stat().st_size
        status, said = cassino(capsys, "restore", backup, "--database", database)
        [aside] = tmp_path.glob("replaced-*")
        assert (status, "12 tables" in said, str(aside) in said) == (0, True, True)
        server.start()
        assert [host.state()["history"] for host, _ in pairs] == [state["history"] for state in saved]
        assert play_first(pairs[0][1])["version"] == saved[0]["version"] + 1
    with closing(sqlite3.connect(aside / "tables.sqlite")) as replaced:
        assert replaced.execute("SELECT min(version) FROM tables").fetchone() == (saved[0]["version"] + 1,)


@pytest.fixture
def files(samples, tmp_path):
    return shutil.copytree(samples, tmp_path / "files")


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("samples")
    open_engine(str(tmp_path / "live")).dispose()
    back_up(str(tmp_path / "live"), tmp_path / "backup")
    (tmp_path / "letter").write_text("Dear Ann" * 100)
    (tmp_path / "empty").touch()
    (tmp_path / "cut").write_bytes((tmp_path / "backup").read_bytes()[:9000])
    with closing(sqlite3.connect(shutil.copy(tmp_path / "backup", tmp_path / "newer"))) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '999'")
    return tmp_path


@pytest.mark.parametrize(
    ("command", "file", "database", "cause"),
    [
        ("backup", "letter", "live", "not an earlier backup"),
        ("backup", "live", "backup", "not an earlier backup"),
        ("backup", "live", "live", "not an earlier backup"),
        ("backup", "backup", "absent", "no file"),
        ("backup", "backup", "letter", "not a database"),
        ("restore", "absent", "live", "no file"),
        ("restore", "letter", "live", "not a database"),
        ("restore", "empty", "live", "not a Cassino database"),
        ("restore", "cut", "live", "malformed"),
        ("restore", "newer", "live", "newer version"),
        ("restore", "live", "live", "the database itself"),
    ],
)
def test_a_mistake_is_named_and_changes_no_file(files, capsys, command, file, database, cause):
    before = {path: path.read_bytes() for path in files.iterdir()}
    status, said = cassino(capsys, command, files / file, "--database", files / database)
    assert (status, cause in said, said.count("\n")) == (2, True, 1), said
    assert {path: path.read_bytes() for path in files.iterdir()} == before


def test_a_database_that_is_beyond_reading_is_replaced(files, capsys):
    assert cassino(capsys, "restore", files / "backup", "--database", files / "letter")[0] == 0
    open_engine(str(files / "letter")).dispose()
    assert [path.read_text() for path in files.glob("replaced-*/*")] == ["Dear Ann" * 100]
