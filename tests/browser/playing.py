"""Playing as a person does. The server is asked only which moves there are."""

from playwright.sync_api import expect

from cassino.core.cards.move import Move
from tests.browser.chromium import PATIENCE_MS
from tests.live import Player

YOUR_TURN = ".table[data-active]"
COUNT = "dialog.ending"

# The page takes two quick taps on one spot for a double tap, so a finger that means both waits between them.
_AFTER_A_DOUBLE_TAP = """async (target) => {
  if (!("lastTap" in window)) addEventListener("pointerup", (event) => (window.lastTap = event), true);
  const { x, y, timeStamp } = (window.lastTap ??= {});
  const box = target.getBoundingClientRect();
  const near = Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 60;
  if (target.matches(".piece") || (!near && box.top >= 0 && box.bottom <= innerHeight)) return;
  await new Promise((done) => setTimeout(done, timeStamp + 500 - performance.now()));
}"""

# A whole move in one call. Each piece must be on top at its middle, as it must be for a finger.
_CLICK_EACH = """async ([selectors, patience]) => {
  const deadline = performance.now() + patience;
  for (const selector of selectors) {
    for (;;) {
      const target = document.querySelector(`.table[data-active][data-asking="false"] ${selector}`);
      target?.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = target?.getBoundingClientRect() ?? new DOMRect();
      if (target?.contains(document.elementFromPoint(x + width / 2, y + height / 2))) {
        target.click();
        break;
      }
      if (performance.now() > deadline) throw new Error(`Out of reach: ${selector}`);
      await new Promise((done) => setTimeout(done, 8));
    }
  }
}"""
TAPPED_TURNS = 2


def press(page, selector):
    """A tap where there is a touch screen, else a click."""
    target = page.locator(selector) if isinstance(selector, str) else selector
    touch = min(page.viewport_size.values()) < 500
    if touch:
        target.evaluate(_AFTER_A_DOUBLE_TAP)
        target.tap()
    else:
        target.click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hand_card(card):
    return f'.hand [data-card="{card}"]'


def table_card(card):
    return f'.spread-cards [data-card="{card}"]'


def action(text):
    return f'.actions [data-move="{text}"]'


def pieces_of(text):
    """Selectors for the pieces of a move, in an order that a person might tap them."""
    move = Move.parse(text)
    builds = [f'[data-build="{value}"]' for value in move.builds]
    return [*map(hand_card, move.cards), *builds, *map(table_card, move.loose)]


def tap_selection(page, text):
    page.wait_for_selector(YOUR_TURN)
    for piece in pieces_of(text):
        press(page, piece)


def tap_move(page, text):
    tap_selection(page, text)
    press(page, action(text))


def click_move(page, text):
    """A third of the time of `tap_move`, since the browser makes up no touches."""
    page.evaluate(_CLICK_EACH, [[*pieces_of(text), action(text)], PATIENCE_MS])


def cards_held(page):
    return page.locator(".hand button").evaluate_all("all => all.map(it => it.dataset.card)")


def in_module(page, module, action, value=None):
    """Runs `action`, a function of one of the page's own modules and `value`, once the page has started."""
    if not page.url.startswith("http"):
        page.goto("./#/data")
    script = f"""async (value) => {{
      while (!document.body.dataset.layout) await new Promise((done) => setTimeout(done, 10));
      const app = document.querySelector("script[type=module]").src;
      const module = self.joinedModules?.["{module}"]() ?? import(new URL("{module}", app));
      return ({action})(await module, value);
    }}"""
    too_late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE_MS}, new Error('No answer: {module}')))"
    return page.evaluate(f"(value) => Promise.race([({script})(value), {too_late}])", value)


def saved_games(page):
    return in_module(page, "store/games.js", "(it) => it.allGames()")


def keep(page, collection, entries):
    """Puts entries, by key, in one of the browser's exported collections."""
    action = """({ EXPORTED }, [name, entries]) => {
      const { set } = EXPORTED.find((each) => each.name === name);
      return Promise.all(Object.entries(entries).map((entry) => set(...entry)));
    }"""
    in_module(page, "store/exported.js", action, [collection, entries])


def seat_of(page, server):
    """The seat that the page is showing, for asking the server about it."""
    page.wait_for_url("**/table/*")
    game = next(game for game in saved_games(page) if page.url.endswith(game["id"]))
    return Player(server, game["id"], game["seat"], game["token"], game["invite"], game["tokens"])


def sit_down(page, player, ready=".seat"):
    """Opens a table that the test made."""
    game = {"id": player.id, "token": player.token, "seat": player.seat}
    action = "(it, game) => it.savedGames.set(game.id, { ...game, updated: Date.now() })"
    in_module(page, "store/games.js", action, game)
    page.evaluate("document.querySelector('main').replaceChildren()")
    page.goto(f"/#/table/{player.id}")
    page.wait_for_selector(ready)


def is_counted(page):
    """Waits for the next turn or the count, and says whether it is the count."""
    return page.locator(f"{YOUR_TURN}, {COUNT}").first.evaluate("it => it.matches('dialog')")


def play_turn(page, player, make_move=tap_move):
    """Makes the longest legal move."""
    text = max(player.state()["moves"], key=len)
    make_move(page, text)
    expect(page.locator(hand_card(Move.parse(text).cards[0]))).to_have_count(0)
    return text


def play_hand(page, player, first_moves=tap_move, count=TAPPED_TURNS):
    """Plays until the count shows, `count` moves in the slow way and then by clicks. Gives the moves made."""
    made = []
    while True:
        if is_counted(page):
            return made
        made.append(play_turn(page, player, first_moves if len(made) < count else click_move))
