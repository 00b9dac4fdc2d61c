"""Frames while moves are acted out, in Chromium at a phone's size with its main thread slowed 4 times.

    python -m benchmarks.animation [--turns N]

A seeded hand is played from a server at the normal pace, by two and by six. A frame is the time between two
animation callbacks, from the press on a move until the next card can be chosen, so it takes in the other
players' moves, the moments and the drawing of cards. The longest task is in the thread's own CPU time, which
other work on the machine disturbs less. Chromium runs without a GPU.
"""

import argparse
import json
import statistics
import tempfile

from playwright.sync_api import sync_playwright

from cassino import Game, Rules
from tests.browser.chromium import launch, new_page
from tests.browser.playing import YOUR_TURN, sit_down
from tests.live import LiveServer

SLOWED = 4
LONGEST_FRAME_MS = 50

# Plays a capture where there is one, and answers with the frames until the next turn.
TURN = """async () => {
  const found = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const choose = async (card) => {
    card.click();
    do await frame(); while (!found('[data-asking="false"]'));
  };
  for (const card of document.querySelectorAll(".hand .piece:not(.unplayable)")) {
    await choose(card);
    if (found('.action[data-move*="takes"]')) break;
  }
  const frames = [];
  await frame();
  let last = await frame();
  console.timeStamp("move");
  found(".action").click();
  do {
    const now = await frame();
    frames.push(now - last);
    last = now;
  } while (!found(".table[data-active], dialog"));
  console.timeStamp("rest");
  return frames;
}"""


def tasks_in_moves(events):
    """The CPU milliseconds of each task that the page's thread began during a move."""
    stamps = sorted((it for it in events if it["name"] == "TimeStamp"), key=lambda it: it["ts"])
    spans = [(move["ts"], rest["ts"]) for move, rest in zip(stamps[::2], stamps[1::2], strict=True)]
    return [
        it.get("tdur", 0) / 1000
        for it in events
        if it["name"] == "RunTask" and (it["pid"], it["tid"]) == (stamps[0]["pid"], stamps[0]["tid"])
        if any(start <= it["ts"] + it.get("dur", 0) and it["ts"] <= end for start, end in spans)
    ]


def play(browser, server, players, turns):
    """The frames, and Chromium's trace of them."""
    start = Game(Rules.preset("casual"), players=players, seed=3).position.to_json()
    page = new_page(browser, server.url, motion=True, scale=2)
    sit_down(page, server.seat_at(start, ["human"] + ["builder"] * (players - 1), preset="casual"), YOUR_TURN)
    page.locator(".table-strip").tap()  # which lets sound play
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    browser.start_tracing(
        page=page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"]
    )
    frames = [frame for _ in range(turns) for frame in page.evaluate(TURN)]
    events = json.loads(browser.stop_tracing())["traceEvents"]
    page.context.close()
    return frames, events


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=6, help="with two players; six take a third as many")
    turns = parser.parse_args().turns
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveServer(folder) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for players, count in (2, turns), (6, max(1, turns // 3)):
            frames, events = play(browser, server, players, count)
            slow = sum(frame > LONGEST_FRAME_MS + 1 for frame in frames)  # frames come in steps of 16.7 ms
            print(
                f"{players} players: {len(frames)} frames, {statistics.median(frames):.0f} ms at the median "
                f"and {max(frames):.0f} ms at most, {slow} over {LONGEST_FRAME_MS} ms; "
                f"the longest task {max(tasks_in_moves(events)):.0f} ms"
            )


if __name__ == "__main__":
    main()
