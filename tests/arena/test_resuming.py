import contextlib
import functools
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from cassino import CassinoError, arena
from cassino.arena import fingerprint as installation
from cassino.arena.running import games
from cassino.bots import weights
from cassino.bots.training import self_play
from tests.cli.command import cassino

BOTS = ["builder", "random", "greedy"]


def run(stop_after=None, bots=BOTS, **options):
    """The results, and how many deals were already done at the start."""
    seen = []

    def progress(done, total):
        seen.append(done)
        if stop_after and done >= stop_after:
            raise KeyboardInterrupt

    with contextlib.suppress(KeyboardInterrupt):
        result = arena.tournament(bots, **{"deals": 6, "workers": 1, "progress": progress} | options)
        return [(match.margin, match.win_rate, match.forfeits) for match in result.matches], seen[0]
    return None, seen[-1]


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "journal.jsonl"


def test_an_interrupted_tournament_resumes_to_the_same_result(journal):
    _, done = run(stop_after=7, journal=journal)
    assert 7 <= done < 18
    assert run(journal=journal) == (run()[0], done)
    assert run(journal=journal) == (run()[0], 18)
    assert run(journal=journal, fresh=True) == run()


def test_a_journal_can_be_extended_or_read_in_part(journal):
    run(journal=journal)
    assert run(journal=journal, deals=2) == (run(deals=2)[0], 6)
    assert run(journal=journal, deals=8) == (run(deals=8)[0], 18)


def test_a_folder_keeps_a_journal_only_until_the_end(tmp_path):
    _, done = run(stop_after=4, journal=tmp_path)
    assert run(journal=tmp_path, seed=2)[1] == 0
    assert run(journal=tmp_path)[1] == done
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_torn_last_line_costs_one_deal_even_after_a_trip_through_notepad(journal, encoding):
    expected, _ = run(journal=journal)
    journal.write_bytes(journal.read_text()[:-30].replace("\n", "\r\n\r\n").encode(encoding))
    assert run(journal=journal) == (expected, 17)
    assert run(journal=journal) == (expected, 18)


def test_deals_whose_records_are_missing_are_played_again(journal, tmp_path):
    run(journal=journal, records=tmp_path / "games")
    next((tmp_path / "games").iterdir()).unlink()
    assert run(journal=journal, records=tmp_path / "games")[1] == 17
    assert len(list((tmp_path / "games").iterdir())) == 36


def test_forfeits_are_kept_and_an_edited_bot_is_not_mixed_with_its_old_results(journal, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("class Bot: pass")
    options = {"bots": [f"{file}:Bot", "random"], "deals": 1, "journal": journal, "start_limit": 120}
    results, _ = run(**options)
    assert len(results[0][2]) == 2
    assert run(**options) == (results, 1)
    file.write_text("class Bot: ...")
    with pytest.raises(CassinoError, match="differs in bots"):
        run(**options)


BOT = """import json, os, sys, parts.helper
class Bot:
    def choose(self, view):
        import late
        print(view, file=open("log.txt", "a"))
        return list(view.legal_moves())[json.load(open("depth" + ".json")) + len(open("log.txt").read(0))]
"""
PROGRAM = """import json, sys, parts.helper
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line).get("moves", [0])[0], "files": ["depth.json"]}), flush=True)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    (folder / "parts").mkdir(parents=True)
    sources = {"mine.py": BOT, "program.py": PROGRAM, "parts/helper.py": "import deep  # net.onnx"}
    for name, text in (
        sources | dict.fromkeys(["deep.py", "late.py", "depth.json", "other.py"], "0")
    ).items():
        (folder / name).write_text(text)
    monkeypatch.chdir(folder)
    return folder


def edit(file):
    Path(file).write_text(Path(file).read_text() + " ")


@pytest.mark.parametrize(
    ("bot", "loaded"),
    [
        ("mine:Bot", ["parts/helper.py", "deep.py", "late.py", "depth.json"]),
        (f'"{sys.executable}" -S program.py', ["parts/helper.py", "deep.py", "net.onnx", "depth.json"]),
    ],
    ids=["class", "program"],
)
def test_a_change_to_anything_that_a_bot_loads_is_noticed(bot, loaded, project, journal, monkeypatch):
    Path("net.onnx").write_text("0")
    subprocess.run([sys.executable, "-S", "-m", "compileall", "-q", "."], check=True)
    options = {"bots": [bot, "random"], "deals": 1, "journal": journal, "start_limit": 120}
    results, _ = run(**options)
    assert results[0][2] == ()
    edit("other.py")
    Path("log.txt").write_text("its own output")
    assert run(**options) == (results, 1)
    for number, file in enumerate(loaded):
        monkeypatch.chdir(shutil.copytree(project, project.with_name(f"copy{number}")))
        assert run(**options) == (results, 1)
        edit(file)
        with pytest.raises(CassinoError, match=f"{file} has changed|differs in bots"):
            run(**options)


def test_the_commands_own_journal_starts_again_after_such_a_change(project, tmp_path):
    options = {"bots": ["mine:Bot", "random"], "deals": 2, "journal": tmp_path, "start_limit": 120}
    assert run(stop_after=1, **options) == (None, 1)
    edit("deep.py")
    assert run(**options)[1] == 0


def test_weights_that_change_during_a_tournament_stop_it(tmp_path):
    def train(done, total):
        weights.save({"forced_two": self_play.first_weights(np.random.default_rng(done))}, tmp_path / "w.npz")

    train(0, 0)
    with pytest.raises(CassinoError, match=r"w\.npz changed during the tournament"):
        arena.match(f"strong,weights={tmp_path}/w.npz", "random", deals=2, workers=1, progress=train)


def test_other_shipped_weights_make_another_version(journal, tmp_path, monkeypatch):
    (tmp_path / "bots").mkdir()
    monkeypatch.setattr(installation, "_PACKAGE", tmp_path)
    before = installation.fingerprint.__wrapped__()
    (tmp_path / "bots" / weights.SHIPPED.name).write_text("retrained")
    assert installation.fingerprint.__wrapped__() != before
    monkeypatch.undo()
    monkeypatch.setattr(games, "fingerprint", lambda: before)
    with pytest.raises(CassinoError, match="changed since this program started"):
        run(journal=journal)


def test_a_class_from_a_script_is_known_by_its_code_and_its_arguments(journal):
    def entry(index, code="list(view.legal_moves())[self.index]"):
        names = {"__name__": "__main__"}
        lines = "class Bot:", "def __init__(self, index): self.index = index", "def choose(self, view):"
        exec("\n ".join(lines) + f" return {code}", names)
        return {"bots": [functools.partial(names["Bot"], index), "random"], "deals": 1, "journal": journal}

    results, _ = run(**entry(0), start_limit=120)
    assert run(**entry(0), start_limit=120) == (results, 1)
    for other in entry(-1), entry(0, "min(view.legal_moves())"):
        with pytest.raises(CassinoError, match="differs in bots"):
            run(**other, start_limit=120)


def test_a_released_journal_shows_its_results_and_is_never_added_to(journal):
    released = Path(__file__).with_name("journal-format-1.jsonl").read_bytes()
    journal.write_bytes(released)
    with pytest.warns(UserWarning, match="An earlier version played them"):
        results, done = run(journal=journal, deals=2)
    assert ([margin.mean for margin, *_ in results], done) == ([3.0, 8.0, 0.0], 6)
    shown = cassino("arena", *BOTS, "--deals", 2, "--workers", 1, "--journal", journal)
    assert (shown.returncode, shown.stderr.startswith("These results are from")) == (0, True)
    for options, cause in ({"deals": 3}, "complete up to --deals 2"), ({"seed": 2}, "differs in seed"):
        with pytest.raises(CassinoError, match=cause):
            run(journal=journal, **options)
    assert journal.read_bytes() == released


def test_other_files_are_refused_and_left_alone(journal):
    run(journal=journal)
    header, first, *rest = journal.read_text().splitlines()
    for text, options, cause in [
        ("my notes", {"fresh": True}, "not an arena journal"),
        (journal.read_text(), {"seed": 2, "players": 3}, "differs in terms and seed"),
        ("\n".join([header, first[:50], *rest]), {}, "Line 2 of"),
        ("\n".join([header, first.replace('"hands": 2', '"hands": 0'), *rest]), {}, "Line 2 of"),
    ]:
        journal.write_text(text)
        with pytest.raises(CassinoError, match=cause):
            run(journal=journal, **options)
        assert journal.read_text() == text
