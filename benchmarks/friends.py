"""Friends with no server, in Chromium at a phone's size, through two real relays on loopback.

    python -m benchmarks.friends [play] [letters] [site] [--moves N]

`play` has two devices, each with its own engine, and 100 ms added each way between each and each relay.
A move is timed from its tap until the other's table lists it. `letters` plays a hand at tables of several
sizes, and measures the host's posts as they are sent. `site` counts bytes, each file gzipped.
"""

import argparse
import gzip
import io
import json
import re
import statistics
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

import cassino
from cassino.api.operations.general import words
from tests.browser.chromium import launch, new_page
from tests.browser.playing import YOUR_TURN, in_module
from tests.device.hosting import WebHost, built_site, description
from tests.relay.phones import QuickHost, log_of, move, open_table, take_a_seat
from tests.relay.relays import KINDS, Gate, Relay

ADDED_SECONDS = 0.1
IDLE_SECONDS = 20
STOPWATCH = """addEventListener("click", () => (window.tapped = Date.now()), true);
new MutationObserver(() => {
  (window.listed ??= {})[document.querySelectorAll(".log-lines li").length] ??= Date.now();
}).observe(document, { subtree: true, childList: true })"""
# The host's own page makes every seat's moves, and is told that the others are on devices of their own.
PLAY_A_HAND = """async ({ api }, [players, longNames]) => {
  const app = document.querySelector("script[type=module]").src;
  const load = (name) => import(new URL(`transport/relay/${name}.js`, app));
  const [{ changePost }, { newWriter }] = await Promise.all(["posts", "envelope"].map(load));
  const letter = () => String.fromCharCode(0x4e00 + Math.random() * 20000);
  const name = (seat) => (longNames ? Array.from({ length: 40 }, letter).join("") : `Player ${seat}`);
  const body = { seats: Array(players).fill("human"), name: name(0) };
  const { id, token, invite } = await api("/api/tables", { body });
  const tokens = [token];
  while (tokens.length < players) {
    const { key, secret } = newWriter();
    const joining = { invite, name: name(tokens.length), randomness: secret };
    const { askEngine } = await import(new URL("transport/device/engine.js", app));
    const path = `/api/tables/${id}/join`;
    const { text } = await askEngine({ method: "POST", path, body: JSON.stringify(joining), lang: "en" });
    tokens.push(JSON.parse(text).token);
    const guest = { date: 1.8e9, done: 1.8e12, tokens: tokens.slice(-1), lacks: null, answers: [] };
    await changePost(id, (post) => void (post.hosting.guests[key] = guest));
  }
  for (let { turn } = await api(`/api/tables/${id}`, { token }); turn !== null; ) {
    const { moves, version } = await api(`/api/tables/${id}`, { token: tokens[turn] });
    const body = { move: moves[Math.floor(Math.random() * moves.length)], version };
    ({ turn } = await api(`/api/tables/${id}/moves`, { token: tokens[turn], body }));
  }
  await new Promise((done) => setTimeout(done, 500));
}"""


def longest(posts: list[dict]) -> int:
    return max(len(json.dumps(["EVENT", post], separators=(",", ":"))) for post in posts)


def play(browser, relays: list[Relay], moves: int) -> None:
    with ExitStack() as stack:
        gates = [stack.enter_context(Gate(relay, ADDED_SECONDS)) for relay in relays]
        site = stack.enter_context(WebHost(built_site(), relays=[gate.url for gate in gates]))
        pages = [new_page(browser, site.url) for _ in range(2)]
        for page in pages:
            page.add_init_script(STOPWATCH)
        take_a_seat(pages[1], open_table(pages[0], "Ann"), "Bob")
        pages[0].wait_for_selector(YOUR_TURN)
        log_of(pages[1], 0)
        before = [len(gate.posts) for gate in gates]
        seconds: list[list[float]] = [[], []]
        for turn in range(moves):
            mover, other = pages[turn % 2], pages[1 - turn % 2]
            move(mover)
            log_of(other, turn + 1)
            seconds[turn % 2].append(
                (other.evaluate(f"listed[{turn + 1}]") - mover.evaluate("tapped")) / 1000
            )
        pages[0].wait_for_timeout(1000)
        after = [len(gate.posts) for gate in gates]
        pages[0].wait_for_timeout(IDLE_SECONDS * 1000)
        for name, times in [("Host", seconds[0]), ("Guest", seconds[1]), ("Either", seconds[0] + seconds[1])]:
            print(f"{name}'s tap until shown: {statistics.median(times):.2f} s, at most {max(times):.2f}")
        for gate, first, last in zip(gates, before, after, strict=True):
            idle = len(gate.posts) - last
            print(f"{gate.relay.kind}: {(last - first) / moves:.2f} posts a move, {idle} while idle")
        for page in pages:
            page.context.close()


def letters(browser, relays: list[Relay]) -> None:
    for players, long_names in [(2, False), (2, True), (3, False), (4, False), (6, True)]:
        with Gate(relays[0]) as gate, QuickHost(built_site(), relays=[gate.url]) as site:
            page = new_page(browser, site.url, service_workers="block")
            in_module(page, "transport/api.js", PLAY_A_HAND, [players, long_names])
            page.context.close()
        sent = gate.posts[1:]  # The first is the relay's trial.
        names = "the longest names" if long_names else "short names"
        print(f"{players} with {names}: {longest(sent)} characters; before the count, {longest(sent[:-1])}")


def site() -> None:
    def size(content: bytes) -> int:
        return len(gzip.compress(content))

    package = Path(cassino.__file__).parent
    scripts = sum(size(path.read_bytes()) for path in built_site().glob("app-*/transport/relay/*"))
    pieces = description(built_site())[0]["engine"]["game"]
    stream = io.BytesIO(gzip.decompress(b"".join((built_site() / it["path"]).read_bytes() for it in pieces)))
    game = {name: stream.read(length) for name, length in json.loads(stream.readline())}
    rest = [content for name, content in game.items() if not re.search("device/relay/|seen_hand", name)]
    python = size(b"".join(game.values())) - size(b"".join(rest))
    print(
        f"Added to the site: {scripts / 1000:.1f} KB of script and {python / 1000:.1f} KB of compiled Python"
    )
    own = json.loads((package / "i18n/locales/en/friends.json").read_bytes())
    others = {key: text for key, text in words("en").items() if key not in own}
    added = size(json.dumps(words("en")).encode()) - size(json.dumps(others).encode())
    preloaded = (built_site() / "index.html").read_text(encoding="utf-8").count("transport/relay/")
    print(f"Added to its first page: {preloaded} of those scripts, and {added / 1000:.1f} KB of words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["play", "letters", "site"])
    parser.add_argument("--moves", type=int, default=24)
    asked = parser.parse_args()
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = stack.enter_context(launch(playwright))
        relays = [stack.enter_context(Relay(kind)) for kind in KINDS]
        if "play" in asked.parts:
            play(browser, relays, asked.moves)
        if "letters" in asked.parts:
            letters(browser, relays)
    if "site" in asked.parts:
        site()


if __name__ == "__main__":
    main()
