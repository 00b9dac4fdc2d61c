"""Members of a club on a running server."""

from dataclasses import dataclass, replace

from tests.live import Player, answer

SHEET = {
    "hands": 1,
    "entries": [[{"cards": 30, "spades": 8, "aces": 3, "big_cassino": 1, "little_cassino": 1}, {}]],
}


@dataclass
class Member:
    server: object
    id: str
    token: str
    invite: str = ""

    def request(self, method, path="", body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.server.http.request(method, f"/api/clubs/{self.id}{path}", json=body, headers=headers)

    def ask(self, method, path="", body=None):
        return answer(self.request(method, path, body))

    def page(self):
        return self.ask("GET")

    @property
    def number(self):
        return self.page()["you"]

    def bring(self, name):
        return replace(self, token=self.ask("POST", "/join", {"invite": self.invite, "name": name})["token"])

    def table(self):
        """Their seat in their newest game."""
        game = self.page()["games"][0]
        return Player(self.server, game["id"], game["seat"], game["token"])

    def standings(self):
        return {line["name"]: (line["played"], line["won"]) for line in self.page()["standings"]}


def found(server, *names, **fields):
    """The organiser, then the others."""
    made = answer(server.http.post("/api/clubs", json={"title": "Fridays", "name": names[0], **fields}), 201)
    organiser = Member(server, made["id"], made["token"], made["invite"])
    return [organiser, *map(organiser.bring, names[1:])]


def seat(*members, **terms):
    for member in members:
        member.ask("POST", "/seek", terms)
    return [member.table() for member in members]


def beat(winner, loser):
    _, losing = seat(winner, loser)
    answer(losing.post("/resign"))
    return losing.id


def leave_to_the_computer(present, skip_ahead):
    """Hands the absent opponent's seat to the computer, which then makes five moves."""
    skip_ahead(100)
    answer(present.post("/stand-in", {"seat": 1 - present.seat}))
    while len((state := present.wait_for_turn())["stood_in"]) < 5:
        answer(present.move(state["moves"][0], state["version"]))
