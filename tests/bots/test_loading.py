import os
import runpy
import subprocess
import sys
import threading

import pytest

from cassino import Game, bots
from cassino.bots import compiled
from cassino.bots.kernel import cache, jit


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
        cache.cache_folder.cache_clear()

    yield move
    cache.cache_folder.cache_clear()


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
    assert cache.cache_folder() is None
    assert jit.entry(double)(4) == 8


@pytest.mark.parametrize("damage", ["cut short", "zeroed in the middle"])
def test_a_damaged_cache_is_compiled_again(cache_in, tmp_path, damage):
    cache_in(tmp_path)
    jit.entry(double)(4)
    (file,) = tmp_path.rglob("*.nbc")
    whole = file.read_bytes()
    code = whole.index(b"ELF" if b"ELF" in whole else b"double") + 64
    file.write_bytes(whole[:40] if damage == "cut short" else whole[:code] + bytes(64) + whole[code + 64 :])
    for hits in 0, 1:
        again = jit.entry(double)
        assert again(4) == 8
        assert sum(again.stats.cache_hits.values()) == hits


def test_it_compiles_for_a_user_with_no_home_folder(cache_in, tmp_path, monkeypatch):
    cache_in("")
    for variable in "HOME", "XDG_CACHE_HOME":
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.chdir(tmp_path)
    assert jit.entry(double)(4) == 8
    assert not any(tmp_path.iterdir())


def test_a_fresh_checkout_elsewhere_finds_the_same_compiled_code(cache_in, tmp_path):
    cache_in(tmp_path / "cache")
    for hits, name in enumerate(["one", "other"]):
        source = tmp_path / name / "tripling.py"
        source.parent.mkdir()
        source.write_text("def triple(number):\n    return 3 * number\n")
        os.utime(source, (hits, hits))
        triple = jit.entry(runpy.run_path(str(source), run_name="__main__")["triple"])
        assert triple(4) == 12
        assert sum(triple.stats.cache_hits.values()) == hits
