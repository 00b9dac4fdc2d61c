"""No hidden card, token or unrevealed secret leaves the server, and the shuffle can be checked."""

import hashlib
import re
from pathlib import Path

import pytest

from cassino.core.cards.pack import PACK, pretty
from cassino.core.errors import InvalidRecord
from cassino.core.game.record import Record
from tests.live import Player, answer
from tests.server.helpers import pair, play_first, refused, watching


def cards_in(text):
    """The cards that an answer names, apart from those that its rules give points for."""
    text = re.sub(r"""["']cancels["']: ?\w+, ?["']cards["']: ?\[.*?\]""", "", text)
    return {card for card in PACK if re.search(rf"\b{card}\b", text) or pretty(card) in text}


@pytest.mark.parametrize("fields", [{}, {"preset": "classic", "switches": {"backing": "partner"}}])
def test_no_answer_ever_names_a_card_that_the_seat_has_not_seen(server, fields):
    host = server.create(["human"] * 4, hands=1, **fields)
    players = [host, *(host.invite_guest() for _ in range(3))]
    shown = []
    with watching(host) as feed:
        while (state := feed.next())["phase"] == "playing":
            texts = [str(state), host.get().text, host.get("/record").text, host.get("/hands").text]
            texts.append(host.post("/preview", {"invite": host.invite}).text)
            texts.append(
                host.post("/options", {"cards": state["hand"][:1], "loose": state["table"][:1]}).text
            )
            shown.append(" ".join(texts))
            assert refused(host.get("/hands/0")) == (404, "no_hand")
            play_first(players[state["turn"]])
    replay = answer(host.get("/hands/0"))
    assert len(shown) == 48
    for text, position in zip(shown, replay["positions"], strict=False):
        hidden = set(position["stock"]).union(*position["hands"][1:])
        assert cards_in(text) == set(PACK) - hidden
        assert replay["shuffle"]["secret"] not in text


def test_swapping_hidden_cards_changes_no_answer(server):
    def answers(partner, opponent, stock):
        position = {"hands": [["3S", "KD"], [opponent], [partner], ["QH"]], "table": ["5H"], "stock": [stock]}
        me = server.seat_at(position, ["human"] * 4, switches={"backing": "partner"})
        state = me.state()
        for own in ("id", "created", "updated", "next_commitment"):
            del state[own]
        guesses = [me.move(f"{card} trails").text for card in ("8C", "9C", "2D")]
        return state, guesses, me.post("/options", {"cards": ["3S"], "loose": ["5H"]}).text

    assert answers("8C", "9C", "2D") == answers("9C", "2D", "8C")


def test_the_record_holds_only_finished_hands(server):
    me = server.create(["human", "greedy"], hands=2)
    me.play_hand()
    record = me.get("/record").text
    me.post("/ready")
    assert me.get("/record").text == record
    assert [refused(me.get(f"/hands/{index}")) for index in (1, -1, 10**30)] == [(404, "no_hand")] * 3


def test_each_shuffle_is_committed_to_first_and_mixes_in_the_players_randomness(server):
    host = server.create(["human", "human", "greedy"], start="host", hands=2)
    promised = answer(host.post("/preview", {"invite": host.invite}))["next_commitment"]
    guest = host.invite_guest(randomness="BB" * 16)
    assert answer(host.post("/start", {"randomness": "aa" * 16}))["commitment"] == promised
    state = host.play_hand(guest)
    shuffle = state["result"]["shuffle"]
    assert hashlib.sha256(shuffle["secret"].encode()).hexdigest() == promised
    assert (shuffle["randomness"], shuffle["contributors"]) == (["aa" * 16, "bb" * 16], [0, 1])

    guest.post("/ready", {"randomness": "cc" * 16})
    assert answer(host.post("/ready"))["commitment"] == state["next_commitment"] != promised
    last = host.play_hand(guest)
    assert last["result"]["shuffle"]["randomness"] == ["cc" * 16]
    record = host.get("/record").text
    Record.parse(record).verify()
    with pytest.raises(InvalidRecord):
        Record.parse(record.replace("cc" * 16, "dd" * 16)).verify()

    again = Player(server, answer(host.post("/rematch"))["id"], 0, host.token)
    assert again.state()["next_commitment"] == last["next_commitment"]


def test_tokens_invites_and_codes_are_in_neither_the_database_nor_the_log(server):
    host, guest = pair(server)
    code = answer(guest.post("/transfer"))["code"]
    with watching(host) as feed:
        feed.next()
    host.post("/moves", {"move": 1, "version": host.token})
    stored = b"".join(path.read_bytes() for path in Path(server.folder).iterdir())
    assert host.id.encode() in stored
    for secret in (host.token, guest.token, host.invite, code):
        assert len(secret) >= 32
        assert secret.encode() not in stored


def test_only_the_seats_own_token_opens_it(server):
    me, other = server.create(["human", "greedy"]), server.create(["human", "greedy"])
    for token in ("", other.token, me.invite, me.token[:-1]):
        stranger = Player(server, me.id, 0, token or "-")
        assert {refused(stranger.get(path)) for path in ("", "/record", "/hands")} == {(401, "bad_token")}
        assert refused(stranger.move("AS trails", 1)) == (401, "bad_token")
    assert refused(server.http.get(f"/api/tables/{me.id}")) == (401, "bad_token")
    assert refused(Player(server, "nowhere", 0, me.token).get()) == (404, "no_table")
    assert refused(Player(server, "%00", 0, me.token).get()) == (404, "no_table")
