import math
import os
import runpy
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_int64

import pytest

from cassino import CassinoError, Game, bots
from cassino.bots import evaluator
from cassino.bots.kernel import layout
from cassino.bots.kernel.compiler import cache, drafts, jit
from cassino.bots.kernel.compiler.instructions import square_root
from cassino.bots.wasm.build import retarget


def test_the_baselines_need_neither_numba_nor_numpy():
    script = (
        "import sys; from cassino import Game, bots;"
        "bots.create('expert'); bots.create('builder').choose(Game().view(0));"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_compiled_kernel_is_loaded_without_numba():
    bots.warm_up()
    script = (
        "import sys; from cassino import Game, bots;"
        "bots.create('expert', effort=1).choose(Game().view(0));"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_level_waits_for_a_warm_up_and_plays_as_itself(monkeypatch):
    view, expert = Game(seed=4).view(0), bots.create("expert", seed=1, effort=20)
    kernel, move = evaluator.ready(), expert.choose(view)
    halfway, finish = threading.Event(), threading.Event()

    def slowly(report):
        report(0.5)
        halfway.set()
        finish.wait()
        return kernel

    monkeypatch.setattr(evaluator, "PLATFORMS_OWN", evaluator.Loader(slowly))
    bots.warm_up(wait=False)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(expert.choose, view)
        halfway.wait()
        waiting = bots.is_warm(), bots.warm_up_progress(), answer.done()
        finish.set()
    assert waiting == (False, 0.5, False)
    assert (bots.is_warm(), answer.result()) == (True, move)


def test_a_search_runs_on_the_evaluator_that_it_is_handed(monkeypatch):
    kernel, view = evaluator.ready(), Game(seed=1).view(0)
    monkeypatch.setattr(evaluator, "PLATFORMS_OWN", None)
    best = bots.analyse(view, effort=2, evaluator=kernel)[0].move
    assert {best, bots.create("expert", effort=2, evaluator=kernel).choose(view)} <= set(view.legal_moves())


@pytest.mark.parametrize("wrong", [layout.RULES(), (c_int64 * 2)()])
def test_a_record_of_the_wrong_kind_never_reaches_the_kernel(wrong):
    with pytest.raises(TypeError, match="wants State"):
        evaluator.ready().call("list_candidates", wrong, layout.RULES(), layout.WORK(), 1)


def root(number):
    return square_root(number)


def sine(number):
    return math.sin(number)


def test_webassembly_that_needs_an_import_which_is_not_supplied_fails_the_build():
    assert retarget(drafts.write({root: [float]})).code.startswith(b"\0asm")
    with pytest.raises(CassinoError, match=r"env\.sin"):
        retarget(drafts.write({sine: [float]}))


@pytest.fixture
def compiles(monkeypatch):
    """A list that grows each time that something is compiled."""
    calls, write = [], drafts.write
    monkeypatch.setattr(drafts, "write", lambda entries: calls.append(entries) or write(entries))
    return calls


@pytest.fixture
def cache_in(monkeypatch):
    def move(folder):
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder))
        cache.cache_folder.cache_clear()

    yield move
    cache.cache_folder.cache_clear()


def double(number):
    return 2 * number


def test_compiled_code_is_cached(cache_in, tmp_path, compiles):
    cache_in(tmp_path)
    assert jit.entry(int)(double)(4) == 8
    again = jit.entry(int)(double)
    assert again(5) == 10
    assert len(compiles) == 1


def test_it_compiles_where_no_cache_can_be_written(cache_in, tmp_path):
    (tmp_path / "file").touch()
    cache_in(tmp_path / "file" / "folder")
    assert cache.cache_folder() is None
    assert jit.entry(int)(double)(4) == 8


@pytest.mark.parametrize("damage", ["cut short", "zeroed in the middle"])
def test_a_damaged_cache_is_compiled_again(cache_in, tmp_path, damage, compiles):
    cache_in(tmp_path)
    jit.entry(int)(double)(4)
    (file,) = tmp_path.rglob("*.module")
    whole = file.read_bytes()
    code = whole.index(b"ELF" if b"ELF" in whole else b"double") + 64
    file.write_bytes(whole[:40] if damage == "cut short" else whole[:code] + bytes(64) + whole[code + 64 :])
    for _ in range(2):
        again = jit.entry(int)(double)
        assert again(4) == 8
        assert len(compiles) == 2


def test_it_compiles_for_a_user_with_no_home_folder(cache_in, tmp_path, monkeypatch):
    cache_in("")
    for variable in "HOME", "XDG_CACHE_HOME":
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.chdir(tmp_path)
    assert jit.entry(int)(double)(4) == 8
    assert not any(tmp_path.iterdir())


def test_a_fresh_checkout_elsewhere_finds_the_same_compiled_code(cache_in, tmp_path, compiles):
    cache_in(tmp_path / "cache")
    for time, name in enumerate(["one", "other"]):
        source = tmp_path / name / "tripling.py"
        source.parent.mkdir()
        source.write_text("def triple(number):\n    return 3 * number\n")
        os.utime(source, (time, time))
        triple = jit.entry(int)(runpy.run_path(str(source), run_name="__main__")["triple"])
        assert triple(4) == 12
        assert len(compiles) == 1
