import contextlib

import pytest

from cassino import CassinoError, arena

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
