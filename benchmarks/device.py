"""The static site beside the last release's, in Chromium at a phone's size, from plain hosts on loopback.

    python -m benchmarks.device [opening] [slowed] [hand] [games] [search] [--released FOLDER]

Sizes are of each file gzipped, as a host would send it. Openings are of the kept site, by the page's own
clock, with Play tapped as soon as it shows; the two sites take turns. Chromium's CPU throttle spares workers,
so `slowed` stops every process of the browser for three quarters of the time. Memory is the proportional set
of the tab's process, after a hand and its review, and again once the idle browser has collected its garbage.
A hand's figures are the median of three. The two searches take turns on the same positions.
"""

import argparse
import gzip
import inspect
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.released import COMMIT
from tests.browser.chromium import launch, new_page
from tests.browser.playing import COUNT, YOUR_TURN, button
from tests.device.engine import open_engine
from tests.device.hosting import WebHost, built_site
from tests.device.playing import READY, TAKE_A_TURN

EXPERT = """localStorage["cassino.setup.v1"] ??= '{"level": "expert"}'"""
# Notes when a selector first matches, and on the way taps Play if it is to.
STOPWATCH = """if (sessionStorage.awaited) new MutationObserver((_, observer) => {
  const play = sessionStorage.taps && !window.tapped && document.querySelector(".play");
  if (play) window.tapped = !play.click();
  if (!document.querySelector(sessionStorage.awaited)) return;
  window.reached = performance.now() / 1000;
  observer.disconnect();
}).observe(document, { subtree: true, childList: true, attributes: true })"""
HINT = ".advised, [data-hint]"  # marked on the cards, or in the last release's panel
ROUNDS, HANDS = 5, 3
SLICE = 0.005
REST_SECONDS = 20


def search_seconds() -> float:
    """It runs here and on the device, so it imports what it needs."""
    import time

    from cassino import Game, bots

    game, bot, spent = Game(seed=1), bots.create("strong", seed=1), 0.0
    for _ in range(36):
        view, start = game.view(game.turn), time.perf_counter()
        bots.analyse(view, effort=128)
        spent += time.perf_counter() - start
        game.play(bot.choose(view))
    return spent


def released_site() -> Path:
    """The last release's site, as its own command builds it."""
    folder = platformdirs.user_cache_path("cassino", appauthor=False) / "released" / f"site-{COMMIT}"
    if not (folder / "service-worker.js").exists():
        tree = subprocess.check_output(["git", "archive", COMMIT, "src"], cwd=Path(__file__).parents[1])
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(["tar", "-x", "-C", scratch], input=tree, check=True)
            theirs = os.environ | {"PYTHONPATH": str(Path(scratch, "src"))}
            subprocess.run([sys.executable, "-m", "cassino", "site", folder], env=theirs, check=True)
    return folder


def packed(files) -> int:
    return sum(min(len(content := file.read_bytes()), len(gzip.compress(content))) for file in files)


def browser_processes() -> list[psutil.Process]:
    return [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]


def tab_megabytes() -> float:
    tabs = [each for each in browser_processes() if "--type=renderer" in " ".join(each.cmdline())]
    return max(each.memory_full_info().pss for each in tabs) / 1e6


@contextmanager
def slowed(times: int):
    processes, done = browser_processes(), threading.Event()

    def cycle():
        while not done.is_set():
            for action, share in (psutil.Process.suspend, times - 1), (psutil.Process.resume, 1):
                for process in processes:
                    with suppress(psutil.NoSuchProcess):
                        action(process)
                time.sleep(SLICE * share)

    thread = threading.Thread(target=cycle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def timed(action) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def show(name: str, figures, unit: str = "s", digits: int = 2) -> None:
    now, before = figures
    print(f"{name}: {now:.{digits}f} {unit} ({COMMIT}: {before:.{digits}f}; ratio {now / before:.2f})")


def opened(page, address: str, awaited: str, taps: str = "") -> float:
    page.evaluate("address => history.replaceState(null, '', address)", address)
    page.evaluate("more => void Object.assign(sessionStorage, more)", {"awaited": awaited, "taps": taps})
    page.reload(wait_until="commit")
    seconds = page.wait_for_function("() => window.reached", polling=100).json_value()
    page.wait_for_selector(".engine[hidden]", state="attached")
    return seconds


def in_turn(pages, measure) -> list[float]:
    rounds = [[measure(page) for page in pages] for _ in range(ROUNDS)]
    return [statistics.median(each) for each in zip(*rounds, strict=True)]


def kept_site(browser, host):
    page = new_page(browser, host.url)
    page.add_init_script(f"{EXPERT};{STOPWATCH}")
    page.goto("./")
    page.wait_for_selector(READY)
    return page


def openings(pages, remark: str = "") -> None:
    def to_a_new_hand(page):
        seconds = opened(page, "#/", ".hand button", taps="yes")
        page.wait_for_selector(YOUR_TURN)
        return seconds

    show(f"the kept site, to a new hand{remark}", in_turn(pages, to_a_new_hand))
    choosable = f"{YOUR_TURN} .hand button"
    show(f"a kept game, to choosing a card{remark}", in_turn(pages, lambda it: opened(it, it.url, choosable)))


def with_many_games(pages) -> None:
    """They are put where the last release keeps them, and this one moves them at its first start."""
    game = {"token": "t" * 40, "names": ["Ann", "Regular"], "levels": [None, "regular"], "phase": "over"}
    game |= {"totals": [21, 9], "sides": [[0], [1]], "result": "won", "hands": 3, "rated": True}
    for count in (1, 1000):
        games = [game | {"id": f"g{n}", "updated": time.time() * 1000 - n * 1e6} for n in range(count)]
        for page in pages:
            page.evaluate("text => localStorage['cassino.games.v1'] = text", json.dumps(games))
            opened(page, "#/", ".play")
        show(f"{count} games, the first page", in_turn(pages, lambda page: opened(page, "#/", ".play")))
        show(f"{count} games, the list", in_turn(pages, lambda page: opened(page, "#/games", ".game-link")))


def a_hand(browser, host) -> dict[tuple[str, str], float]:
    """On a first visit, which takes the most memory."""

    def hint():
        button(page, "Hint").dispatch_event("click")
        page.wait_for_function("shown => document.querySelector(shown)?.checkVisibility()", arg=HINT)

    def turn():
        page.evaluate(TAKE_A_TURN)
        page.wait_for_function(f"() => document.querySelector('{YOUR_TURN}, {COUNT}')")

    page = kept_site(browser, host)
    page.evaluate("""localStorage["cassino.setup.v1"] = '{"level": "expert", "hands": 1}'""")
    page.goto("./#/games")
    page.goto("./#/")
    button(page, "Play").click()
    replies, hints = [], []
    while page.wait_for_selector(f"{YOUR_TURN}, {COUNT}") and not page.locator(COUNT).count():
        hints.append(timed(hint))
        page.keyboard.press("Escape")
        replies.append(timed(turn))
    page.locator(f'{COUNT} a[href*="/review/"]').click()
    review = timed(lambda: page.wait_for_selector(".losses"))
    memory = tab_megabytes()
    time.sleep(REST_SECONDS)
    rested = tab_megabytes()
    page.context.close()
    return {
        ("your move and the expert's reply, at the median", "s"): statistics.median(replies),
        ("a hint, at the median", "s"): statistics.median(hints),
        ("the slowest hint (aim: under 1 s)", "s"): max(hints),
        ("the hand's review (aim: under 5 s)", "s"): review,
        ("memory after it (aim: under 220 MB)", "MB"): memory,
        (f"memory {REST_SECONDS} s later", "MB"): rested,
    }


def sizes(hosts) -> None:
    """Of what the hosts have sent to a first visit."""

    def sent(host, names):
        return packed({host.folder / (name or "index.html") for name in names})

    def before_the_engine(host):
        return host.sent[: next(at for at, name in enumerate(host.sent) if "/engine/" in name)]

    show("the whole download", [sent(host, host.sent) / 1e6 for host in hosts], "MB")
    show("the first page", [sent(host, before_the_engine(host)) / 1e3 for host in hosts], "KB", 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["opening", "hand"])
    parser.add_argument("--released", type=Path, help="the last release's site, if it is built already")
    asked = parser.parse_args()
    with (
        WebHost(built_site()) as ours,
        WebHost(asked.released or released_site()) as theirs,
        sync_playwright() as playwright,
    ):
        browser, hosts = launch(playwright), (ours, theirs)
        pages = [kept_site(browser, host) for host in hosts]
        sizes(hosts)
        if "opening" in asked.parts:
            openings(pages)
        if "slowed" in asked.parts:
            with slowed(4):
                openings(pages, ", slowed 4 times")
        if "games" in asked.parts:
            with_many_games(pages)
        for page in pages:
            page.context.close()
        if "hand" in asked.parts:
            rounds = [[a_hand(browser, host) for host in hosts] for _ in range(HANDS)]
            for name, unit in rounds[0][0]:
                by_site = [[hand[name, unit] for hand in hands] for hands in zip(*rounds, strict=True)]
                show(name, map(statistics.median, by_site), unit, 2 if unit == "s" else 0)
        if "search" in asked.parts:
            run, source = open_engine(new_page(browser, ours.url), ours), inspect.getsource(search_seconds)
            ratios = [search_seconds() / run(source, "search_seconds()") for _ in range(ROUNDS + 1)][1:]
            print(f"WebAssembly search against native: {statistics.median(ratios):.2f}")


if __name__ == "__main__":
    main()
