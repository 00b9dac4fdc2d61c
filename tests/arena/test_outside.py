import functools
import json
import shlex
import sys
import textwrap

import pytest

from cassino import CassinoError, Record, Rules, View, arena
from tests.arena.processes import assert_ended

ROGUES = "tests.arena.rogues"


def match(bot, opponent="greedy", **options):
    return arena.match(
        bot, opponent, **{"deals": 1, "workers": 1, "move_limit": 60, "start_limit": 120} | options
    )


@pytest.fixture
def program(tmp_path):
    """Makes a program that is ready for each game, and meets each turn with the given code."""

    def write(on_turn, on_game="print('{}', flush=True)"):
        lines = [
            "import json, subprocess, sys, time",
            "for line in sys.stdin:",
            "  message = json.loads(line)",
        ]
        lines += ["  if message['type'] == 'game':", textwrap.indent(on_game, "    ")]
        lines += ["  else:", textwrap.indent(on_turn, "    ")]
        (tmp_path / "my bot.py").write_text("\n".join(lines))
        return shlex.join([sys.executable, "-S", str(tmp_path / "my bot.py")])

    return write


def test_a_class_plays_the_same_however_it_is_named(program):
    class Local:
        def __init__(self, index):
            self.index = index

        def choose(self, view):
            return str(list(view.legal_moves())[self.index]).lower()

    first = program("print(json.dumps({'move': message['moves'][0]}), flush=True)")
    ways = [f"{ROGUES}:First", "tests/arena/rogues.py:First", functools.partial(Local, 0), first]
    results = [match(way, deals=3) for way in ways]
    assert [result.names[0] for result in results[:3]] == ["First", "First", "Local"]
    assert {(result.margin, result.forfeits) for result in results} == {(results[0].margin, ())}


def test_a_bot_that_uses_the_global_generator_is_reproducible():
    alone, shared = (match(f"{ROGUES}:Dice", deals=6, workers=workers) for workers in (1, 2))
    assert (alone.margin, alone.forfeits) == (shared.margin, ())


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("Exits", "crashed", "SystemExit: 3 (rogues.py:"),
        ("Dies", "crashed", "exited with status 7"),
        ("Reads", "crashed", "EOFError"),
        ("ReturnsNothing", "crashed", "choose() returned None"),
        ("Budgeted@9", "crashed", "seed is int, effort is 9"),
        ("Cheats", "illegal", 'trails". You'),
        ("Mumbles", "illegal", 'played "pass [31m"'),
        ("Hangs", "timeout", "did not move within 0.2 s"),
    ],
)
def test_a_class_that_misbehaves_forfeits_each_game(name, code, cause):
    result = match(f"{ROGUES}:{name}", move_limit=0.2 if code == "timeout" else 60)
    assert [(forfeit.game, forfeit.code) for forfeit in result.forfeits] == [(1, code), (2, code)]
    assert cause in result.forfeits[0].message()
    assert "被判负" in result.forfeits[0].message("zh")
    assert (result.losses, result.margin.mean) == (2, -11)
    assert "forfeited 2 games" in str(result)


@pytest.mark.parametrize(
    ("on_turn", "code", "cause"),
    [
        ("sys.exit('no more')", "crashed", "status 1, after saying: no more"),
        ("print('hello', flush=True)", "protocol", "not a JSON object on one line: hello"),
        ("print('[' * 50000, flush=True)", "protocol", "not a JSON object"),
        ("while True: sys.stdout.write('x' * 4096)", "protocol", "xxx…"),
        ("print('{\"move\": 7}', flush=True)", "protocol", 'no "move"'),
        ('print(\'{"error": "stuck"}\', flush=True)', "crashed", "stuck"),
        ("pass", "timeout", "did not move"),
    ],
)
def test_a_program_that_misbehaves_forfeits_each_game(program, on_turn, code, cause):
    result = match("greedy", program(on_turn), move_limit=0.2 if code == "timeout" else 60)
    assert [forfeit.code for forfeit in result.forfeits] == [code, code]
    assert cause in result.forfeits[0].message()
    assert (result.wins, result.margin.mean) == (2, 11)


def test_a_program_that_never_gets_ready_is_waited_for_only_once(program, monkeypatch):
    from cassino.arena.players import outside

    started, start = [], outside.Child
    monkeypatch.setattr(outside, "Child", lambda *arguments: started.append(1) or start(*arguments))
    result = match(program("pass", on_game="pass"), deals=3, start_limit=0.2)
    assert (len(result.forfeits), len(started)) == (6, 1)
    assert "flush its output" in result.forfeits[-1].message()


def test_nothing_that_a_bot_started_outlives_it(program, tmp_path):
    on_game = f"""helper = subprocess.Popen([sys.executable, '-S', '-c', 'import time; time.sleep(300)'])
print(helper.pid, file=open({str(tmp_path / "pids")!r}, 'a'), flush=True)
print('{{}}', flush=True)"""
    match(program("time.sleep(300)", on_game), move_limit=0.2)
    pids = [int(pid) for pid in (tmp_path / "pids").read_text().split()]
    assert len(pids) == 2
    assert_ended(pids)


def test_the_match_goes_on_after_a_forfeit():
    told = []
    result = match(f"{ROGUES}:CrashesInSeatOne", deals=3, on_forfeit=told.append, rules=Rules.preset("spade"))
    assert [(forfeit.deal, forfeit.game) for forfeit in told] == [(1, 2), (2, 1), (3, 2)]
    assert "ZeroDivisionError" in told[0].message()
    assert (result.forfeits, result.times[0].moves) == (tuple(told), 3 * 24)


@pytest.mark.parametrize(("preset", "points"), [("spade", 24), ("finnish", 10), ("swedish", 11)])
def test_a_forfeit_costs_every_point_of_the_hand(program, preset, points):
    assert match(program("sys.exit()"), rules=Rules.preset(preset), players=3).margin.mean == -points


def test_a_program_is_sent_its_own_view_and_may_tell_its_cpu_time(program, tmp_path):
    on_turn = f"""print(line, end='', file=open({str(tmp_path / "seen")!r}, 'a'), flush=True)
print(json.dumps({{'move': message['moves'][0], 'cpu': 0.25}}), flush=True)"""
    result = match(program(on_turn))
    turns = [json.loads(line) for line in (tmp_path / "seen").read_text().splitlines()]
    assert (len(turns), result.times[0].cpu) == (48, 0.25)
    for turn in turns:
        view = View.from_json(turn["view"])
        assert turn["moves"] == [str(move) for move in view.legal_moves()]
        assert not [card for card in view.unseen if card in json.dumps(turn)]


def test_a_class_is_shown_the_whole_history_of_each_hand(tmp_path):
    seen = tmp_path / "seen"

    class Witness:
        def choose(self, view):
            with seen.open("a") as file:
                print(repr(view.history), file=file)
            return next(view.legal_moves())

    match(Witness, target=12, records=tmp_path / "games")
    records = map(Record.read, sorted((tmp_path / "games").iterdir()))
    hands = [(record.names, hand.history) for record in records for hand in record.hands]
    assert len(hands) > 2
    assert seen.read_text().splitlines() == [
        repr(plays[:at])
        for names, plays in hands
        for at, play in enumerate(plays)
        if names[play.seat] == "Witness"
    ]


def test_partners_never_share_a_process():
    assert match(f"{ROGUES}:OneSeat", players=4, deals=2).forfeits == ()


def test_counting_on_partner_in_vain_is_no_fault(tmp_path):
    rules = Rules.preset(backing="partner")
    assert match(f"{ROGUES}:CountsOnPartner", players=4, rules=rules, records=tmp_path).forfeits == ()
    assert "(refused)" in "".join(path.read_text() for path in tmp_path.iterdir())


def test_prints_reach_standard_error_harmlessly(capfd):
    assert match(f"{ROGUES}:Chatty").forfeits == ()
    assert capfd.readouterr() == ("", "[Chatty] thinking  [2J\n" * 48)


def test_waiting_counts_as_wall_time_and_not_as_cpu_time():
    timing = match(f"{ROGUES}:Sleepy").times[0]
    assert timing.longest >= timing.wall >= timing.cpu + 0.003


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("nowhere.at_all:Bot", "Can't find nowhere.at_all"),
        ("nowhere.py:Bot", "Can't find nowhere.py"),
        (f"{ROGUES}:Nobody", "has no class Nobody"),
        ("./nowhere", "Can't run ./nowhere: No such file"),
    ],
)
def test_a_bot_that_is_not_there_is_bad_input(bot, cause):
    with pytest.raises(CassinoError, match=cause):
        match(bot)


def test_a_module_that_fails_to_import_forfeits_with_its_line(tmp_path):
    (tmp_path / "broken.py").write_text("import os\nimport no_such_library\n")
    forfeit = match(f"{tmp_path}/broken.py:Bot").forfeits[0]
    assert "No module named 'no_such_library' (broken.py:2)" in forfeit.message()
