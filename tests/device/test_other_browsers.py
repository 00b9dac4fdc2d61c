import pytest

from tests.browser.chromium import PHONE
from tests.browser.playing import COUNT, YOUR_TURN
from tests.device.other_browsers import firefox, webkit
from tests.device.playing import READY, TAKE_A_TURN
from tests.live import eventually


@pytest.mark.browser
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_hand_is_played_against_the_expert_with_the_host_stopped(launch, host, tmp_path):
    (tmp_path / "profile").mkdir()
    with launch(tmp_path / "profile", PHONE) as tab:

        def shows(selector):
            return tab.run(f"() => Boolean(document.querySelector({selector!r}))")

        tab.goto(host.url)
        eventually(lambda: shows(READY))
        tab.run("""() => void Object.assign(localStorage, {
          "cassino.settings.v1": '{"pace": "instant"}', "cassino.setup.v1": '{"level": "expert"}' })""")
        host.stop()
        tab.goto(f"{host.url}index.html")
        eventually(lambda: shows(".play"))
        tab.run("() => document.querySelector('.play').click()")
        made = 0
        while eventually(lambda: shows(f"{YOUR_TURN}, {COUNT}")) and not shows(COUNT):
            assert tab.run(TAKE_A_TURN)
            made += 1
        assert made == 24
        assert shows('.shuffle[data-verdict="mixed"]')
