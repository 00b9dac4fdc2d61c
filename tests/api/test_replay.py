from cassino.api.operations import sharing
from tests.api.device import Device
from tests.core.samples import played_game


def test_a_long_record_opens_a_hand_at_a_time_and_lists_every_result(monkeypatch):
    def replay(status=None, **fields):
        return Device().post("/api/replay", {"record": record, **fields}, status=status)

    def opened(**fields):
        return [hand["index"] for hand in replay(**fields)["hands"] if "positions" in hand]

    record = str(played_game(hands=3).record())
    whole = replay()["hands"]
    monkeypatch.setattr(sharing, "MOST_HANDS_OPENED", 2)
    assert (opened(), opened(hand=3)) == ([0, 1], [2])
    assert replay(hand=3)["hands"][2] == whole[2]
    assert [hand["scores"] for hand in replay(hand=1)["hands"]] == [hand["scores"] for hand in whole]
    assert {replay(404, hand=number)["code"] for number in (0, 4)} == {"no_hand"}
