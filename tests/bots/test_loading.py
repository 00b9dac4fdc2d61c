import subprocess
import sys
import threading

import pytest

from cassino import Game, bots
from cassino.bots import compiled
from cassino.bots.kernel import jit


def test_the_baselines_need_neither_numba_nor_numpy():
    script = (
        "import sys; from cassino import Game, bots;"
        "bots.create('expert'); bots.create('builder').choose(Game().view(0));"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_nobody_waits_for_a_background_warm_up(monkeypatch):
    finish = threading.Event()
    monkeypatch.setattr(compiled, "rehearse", lambda _: finish.wait())
    monkeypatch.setattr(compiled, "PATIENCE", 0.01)
    for name in "_warm", "_in_background":
        monkeypatch.setattr(compiled, name, threading.Event())
    view = Game(seed=1).view(0)
    try:
        bots.warm_up(wait=False)
        assert bots.create("expert", seed=1).choose(view) == bots.create("builder", seed=1).choose(view)
        assert not bots.is_warm()
    finally:
        finish.set()
        bots.warm_up()
    assert bots.is_warm()


@pytest.fixture
def cache_in(monkeypatch):
    def move(folder):
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder))
        jit.cache_folder.cache_clear()

    yield move
    jit.cache_folder.cache_clear()


def double(number):
    return 2 * number


def test_compiled_code_is_cached(cache_in, tmp_path):
    cache_in(tmp_path)
    assert jit.entry(double)(4) == 8
    again = jit.entry(double)
    assert again(5) == 10
    assert sum(again.stats.cache_hits.values()) == 1


def test_it_compiles_where_no_cache_can_be_written(cache_in, tmp_path):
    (tmp_path / "file").touch()
    cache_in(tmp_path / "file" / "folder")
    assert jit.cache_folder() is None
    assert jit.entry(double)(4) == 8


def test_a_damaged_cache_is_compiled_again(cache_in, tmp_path):
    cache_in(tmp_path)
    jit.entry(double)(4)
    for file in tmp_path.rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert jit.entry(double)(4) == 8
