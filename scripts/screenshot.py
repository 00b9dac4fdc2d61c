"""Makes the README's pictures: `python -m scripts.screenshot [FOLDER]`. Needs Chromium."""

import base64
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from cassino import Game, Rules
from cassino.core.cards.move import Move
from tests.browser.chromium import launch, new_page
from tests.browser.playing import YOUR_TURN, button, hand_card, press, sit_down, tap_move
from tests.live import LiveServer, Player

FOLDER = Path(__file__).parents[1] / "docs" / "images"
LAPTOP, PHONE, GAP = (1220, 740), (380, 740), 24
QUALITY = 88


def lively_turn(server: LiveServer, players: int, target: int = 21) -> tuple[Player, str]:
    """Plays seeded deals up to a turn with a build, a court, and a card that takes several."""
    for seed in range(200):
        start = Game(Rules.preset("casual"), players=players, seed=seed).position.to_json()
        me = server.seat_at(start, ["human"] + ["regular"] * (players - 1), preset="casual", target=target)
        while (state := me.wait_for_turn())["stock_count"] > 4:
            moves = [Move.parse(text) for text in state["moves"]]
            sums = [move for move in moves if move.verb == "capture" and len(move.loose) > 1]
            court = any(card[0] in "JQK" for card in state["hand"])
            if sums and court and state["builds"] and len(state["table"]) > 2 and len(state["history"]) > 5:
                return me, sums[0].cards[0]
            me.move(str(max(moves, key=lambda move: (move.verb == "build", move.verb == "trail"))))
    raise LookupError("No such turn came up.")


def choosing(page: Page, server: LiveServer, players: int) -> Page:
    me, card = lively_turn(server, players)
    sit_down(page, me, YOUR_TURN)
    press(page, hand_card(card))
    page.wait_for_selector(".takeable")
    return page


def first_page(page: Page) -> Page:
    page.goto("/")
    page.wait_for_selector(".play")
    return page


def hinted(page: Page, server: LiveServer) -> Page:
    # A game this short is not rated, so a hint needs no warning.
    sit_down(page, lively_turn(server, 2, target=11)[0], YOUR_TURN)
    press(page, button(page, "Hint"))
    page.wait_for_selector(".advised")
    return page


def won(page: Page, server: LiveServer) -> Page:
    captured = [["AS", "3S", "5S", "9S", "AC", "6H", "8D", "KC"], ["2S", "AH", "4S", "7H", "9H", "QD"]]
    start = {"hands": [["TD"], []], "table": ["4H", "6C"], "captured": captured}
    sit_down(page, server.seat_at(start, ["human", "expert"], target=7), YOUR_TURN)
    tap_move(page, "TD takes 4H 6C")
    page.wait_for_selector(".victory")
    return page


def side_by_side(browser: Browser, pages: list[Page], picture: Path) -> None:
    shots = [base64.b64encode(page.screenshot()).decode() for page in pages]
    images = "".join(f'<img src="data:image/png;base64,{shot}" style="border-radius:14px">' for shot in shots)
    width = sum(page.evaluate("innerWidth") + GAP for page in pages) - GAP
    sheet = browser.new_page(viewport={"width": width, "height": PHONE[1]})
    sheet.set_content(f'<body style="margin:0;display:flex;gap:{GAP}px">{images}')
    # Playwright writes no WebP, which is a fifth the size and keeps the gaps clear.
    chromium = sheet.context.new_cdp_session(sheet)
    chromium.send("Emulation.setDefaultBackgroundColorOverride", {"color": {"r": 0, "g": 0, "b": 0, "a": 0}})
    made = chromium.send("Page.captureScreenshot", {"format": "webp", "quality": QUALITY})
    picture.write_bytes(base64.b64decode(made["data"]))
    print(picture)


def main(folder: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        LiveServer(scratch) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        laptop = new_page(browser, server.url, LAPTOP)
        chinese = new_page(browser, server.url, PHONE, locale="zh-CN", dark=True)
        side_by_side(
            browser, [choosing(laptop, server, 4), choosing(chinese, server, 2)], folder / "table.webp"
        )
        home, hint, six, win = (new_page(browser, server.url, PHONE) for _ in range(4))
        phones = [first_page(home), hinted(hint, server), choosing(six, server, 6), won(win, server)]
        side_by_side(browser, phones, folder / "phones.webp")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else FOLDER)
