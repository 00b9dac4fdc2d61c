"""The static site in Chromium, at a phone's size, from a plain host on loopback.

Sizes are of each file gzipped, as a host would send it. The time to a dealt hand runs from opening the kept
site to the first cards, with Play tapped as soon as it shows. Chromium's own CPU throttle spares workers, so
the slowed figure stops every process of the browser for three quarters of the time. The two searches take
turns on the same positions. Memory is the proportional set of the tab's process, after a hand and its review.
"""

import gzip
import inspect
import statistics
import threading
import time
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch, new_page
from tests.browser.playing import COUNT, YOUR_TURN, button
from tests.device.engine import open_engine
from tests.device.hosting import WebHost, built_site
from tests.device.playing import READY, TAKE_A_TURN

ROUNDS = 5
SLICE = 0.005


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


def packed(files) -> int:
    return sum(min(len(content := file.read_bytes()), len(gzip.compress(content))) for file in files)


def browser_processes() -> list[psutil.Process]:
    return [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]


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


def to_a_dealt_hand(page) -> float:
    def deal():
        page.reload(wait_until="commit")
        page.locator(".play").dispatch_event("click")
        page.wait_for_function("() => document.querySelector('.hand button')")

    page.goto("./#/")
    return timed(deal)


def a_hand(page) -> None:
    def hint():
        button(page, "Hint").dispatch_event("click")
        page.wait_for_function("() => document.querySelector('.coach-slot:not([hidden]) .hint')")

    def turn():
        page.evaluate(TAKE_A_TURN)
        page.wait_for_function(f"() => document.querySelector('{YOUR_TURN}, {COUNT}')")

    replies, hints = [], []
    while page.wait_for_selector(f"{YOUR_TURN}, {COUNT}") and not page.locator(COUNT).count():
        hints.append(timed(hint))
        page.keyboard.press("Escape")
        replies.append(timed(turn))
    for name, times in ("your move and the expert's reply", replies), ("a hint", hints):
        print(f"{name}: {statistics.median(times):.2f} s at the median, {max(times):.2f} s at most")
    page.locator(f'{COUNT} a[href*="/review/"]').click()
    print(f"the hand's review: {timed(lambda: page.wait_for_selector('.losses')):.1f} s")
    tabs = [each for each in browser_processes() if "--type=renderer" in " ".join(each.cmdline())]
    print(f"memory: {max(each.memory_full_info().pss for each in tabs) / 1e6:.0f} MB")


def main() -> None:
    folder = built_site()
    print(f"the whole site: {packed(file for file in folder.rglob('*') if file.is_file()) / 1e6:.2f} MB")
    with WebHost(folder) as host, sync_playwright() as playwright:
        browser = launch(playwright)
        page = new_page(browser, host.url)
        page.goto("./")
        page.wait_for_selector(READY)
        first = host.sent[: next(at for at, name in enumerate(host.sent) if "/engine/" in name)]
        print(f"the first page: {packed({folder / (name or 'index.html') for name in first}) / 1e3:.0f} KB")
        page.evaluate("""localStorage["cassino.setup.v1"] = '{"level": "expert"}'""")
        print(f"to a dealt hand: {statistics.median(to_a_dealt_hand(page) for _ in range(ROUNDS)):.2f} s")
        with slowed(4):
            print(f"slowed 4 times: {statistics.median(to_a_dealt_hand(page) for _ in range(ROUNDS)):.2f} s")
        page.context.close()

        page = new_page(browser, host.url)
        page.add_init_script("""localStorage["cassino.setup.v1"] = '{"level": "expert"}'""")
        page.goto("./")
        button(page, "Play").click()
        a_hand(page)
        page.context.close()

        run, source = open_engine(new_page(browser, host.url), host), inspect.getsource(search_seconds)
        ratios = [search_seconds() / run(source, "search_seconds()") for _ in range(ROUNDS + 1)][1:]
        print(f"WebAssembly search against native: {statistics.median(ratios):.2f}")


if __name__ == "__main__":
    main()
