"""Playing by what the page shows, with no other way to the table."""

from tests.browser.playing import YOUR_TURN, button, is_counted, press

READY = 'html[data-offline="ready"]'

# Tries each card for a move that the page offers. It is one script, so that any browser's driver can run it.
TAKE_A_TURN = """async () => {
  const soon = () => new Promise((done) => setTimeout(done, 8));
  const cards = [...document.querySelectorAll(".table[data-active] .hand button")];
  for (const card of cards) {
    card.click();
    while (document.querySelector('[data-asking="true"]')) await soon();
    const move = document.querySelector(".actions button:not(.barred)");
    if (!move) continue;
    move.click();
    while (card.isConnected) await soon();
    return move.dataset.move;
  }
  return null;
}"""


def deal(page):
    page.goto("./")
    press(page, button(page, "Play"))
    page.wait_for_selector(YOUR_TURN)


def take_turns(page, most=99):
    """Until the count shows, or so many are made."""
    for _ in range(most):
        if is_counted(page):
            return
        assert page.evaluate(TAKE_A_TURN)
    is_counted(page)


def log_of(page):
    page.wait_for_selector(YOUR_TURN)
    return page.locator(".log-lines li").all_text_contents()
