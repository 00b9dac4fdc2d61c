from tests.browser.chromium import PHONE
from tests.browser.playing import YOUR_TURN
from tests.device.hosting import WarmHost, WebHost, built_site
from tests.device.other_browsers import webkit
from tests.device.playing import READY, TAKE_A_TURN
from tests.live import eventually
from tests.relay.phones import COUNT, LOST_RELAY, log_of, move, open_table


def test_a_game_between_webkit_and_two_tabs_of_chromium_with_their_own_engines(open_device, gates, tmp_path):
    gates[0].relay.start(posts_a_minute=6)
    urls = [gate.url for gate in gates]
    with (
        WarmHost(urls) as warm,
        WebHost(built_site(), relays=urls) as site,
        webkit(tmp_path, PHONE) as tab,
    ):

        def shows(selector):
            return tab.run(f"() => Boolean(document.querySelector({selector!r}))")

        tab.goto(site.url)
        tab.run("""() => void (localStorage["cassino.settings.v1"] = '{"pace": "instant"}')""")
        host = open_device(warm.url, allow=LOST_RELAY, service_workers="block")
        link = open_table(host, "Ann", hands=1)
        host.context.new_page().goto(host.url)
        # Now its service worker sends the page, with a policy on what that may connect to.
        eventually(lambda: shows(READY))
        tab.goto(link.replace(warm.url, f"{site.url}index.html"))
        eventually(lambda: shows("form button"))
        tab.run("() => document.querySelector('form button').click()")
        for _ in range(24):
            move(host)
            eventually(lambda: shows(YOUR_TURN))
            assert tab.run(TAKE_A_TURN)
        host.wait_for_selector(COUNT)
        log_of(host, 48)
        assert len(gates[1].posts) <= 2 * 48
        eventually(lambda: shows('dialog[open] .shuffle[data-verdict="mixed"]'))
