"""Makes the README's picture of the table: `python -m scripts.screenshot [FILE]`. Needs Chromium."""

import base64
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from cassino import Game, Rules
from cassino.core.cards.move import Move
from tests.browser.chromium import launch, new_page
from tests.browser.playing import YOUR_TURN, hand_card, press, sit_down
from tests.live import LiveServer, Player

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "table.png"
HEIGHT, LAPTOP_WIDTH, PHONE_WIDTH, GAP = 740, 1220, 370, 24


def lively_turn(server: LiveServer, players: int) -> tuple[Player, str]:
    """Plays seeded deals up to a turn with a build, a court, and a card that takes several."""
    for seed in range(200):
        start = Game(Rules.preset("casual"), players=players, seed=seed).position.to_json()
        me = server.seat_at(start, ["human"] + ["builder"] * (players - 1), preset="casual")
        while (state := me.wait_for_turn())["stock_count"] > 8:
            moves = [Move.parse(text) for text in state["moves"]]
            sums = [move for move in moves if move.verb == "capture" and len(move.loose) > 1]
            court = any(card[0] in "JQK" for card in state["hand"])
            if sums and court and state["builds"] and len(state["table"]) > 2 and len(state["history"]) > 7:
                return me, sums[0].cards[0]
            me.move(str(max(moves, key=lambda move: (move.verb == "build", move.verb == "trail"))))
    raise LookupError("No such turn came up.")


def main(picture: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveServer(folder) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        images = []
        for width, players, locale, dark in (
            (LAPTOP_WIDTH, 4, "en-GB", False),
            (PHONE_WIDTH, 2, "zh-CN", True),
        ):
            me, card = lively_turn(server, players)
            page = new_page(browser, server.url, (width, HEIGHT), locale=locale, dark=dark)
            sit_down(page, me)
            page.wait_for_selector(YOUR_TURN)
            press(page, hand_card(card))
            page.wait_for_selector(".takeable")
            data = base64.b64encode(page.screenshot()).decode()
            images.append(f'<img src="data:image/png;base64,{data}" style="border-radius:14px">')
        sheet = browser.new_page(viewport={"width": LAPTOP_WIDTH + GAP + PHONE_WIDTH, "height": HEIGHT})
        sheet.set_content(f'<body style="margin:0;display:flex;gap:{GAP}px">{"".join(images)}')
        sheet.screenshot(path=picture, omit_background=True)
    print(picture)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else PICTURE)
