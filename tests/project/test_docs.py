"""The manual's snippets run, its shown output is the real output, and its links lead somewhere."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.command import cassino

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(kind):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, kind)], ids=lambda page: page.name
    )


@pages_with("python")
def test_python_snippets_run_in_order(page, tmp_path):
    script = tmp_path / "snippets.py"
    script.write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    one_core = os.environ | {"LOKY_MAX_CPU_COUNT": "1"}  # so that the arena starts no workers
    result = subprocess.run(
        [sys.executable, script], env=one_core, cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    assert result.returncode == 0, result.stderr


@pages_with("console")
def test_console_sessions_show_the_real_output(page):
    for session in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ cassino (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
            result = cassino(*shlex.split(command))
            assert (result.stdout + result.stderr).split() == shown.split()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
