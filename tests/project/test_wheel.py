"""The wheel is pure Python, and serves a game with nothing from the checkout."""

import subprocess
import sys
import zipfile
from pathlib import Path

from tests.live import LiveServer

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_file_and_serves_a_hand(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("cassino-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = set(archive.namelist())
    sources = [path for path in (ROOT / "src/cassino").rglob("*.*") if "__pycache__" not in path.parts]
    assert {path.relative_to(ROOT / "src").as_posix() for path in sources} - packed == set()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    where = subprocess.check_output(
        [sys.executable, "-c", "import cassino; print(cassino.__file__)"], text=True
    )
    assert where.startswith(str(tmp_path))
    with LiveServer(tmp_path) as server:
        assert "<html" in server.http.get("/").text
        assert server.create(["human", "regular"], hands=1).play_hand()["phase"] == "over"
