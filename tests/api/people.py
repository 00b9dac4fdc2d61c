"""Several people at one table, with no server. The test says who is away."""

from cassino.api.backend import Presence
from cassino.tables.absence import SeatPresence
from tests.api.device import Device


class People(Device):
    def __init__(self, seats, **terms):
        super().__init__()
        self.away = set()
        self.api.presence = Presence()
        self.api.presence.of_seats = lambda table: [
            SeatPresence(*[n in self.away] * 3) for n in range(len(table.seats))
        ]
        self.made = self.post("/api/tables", {"seats": seats, "name": "Ann", **terms})
        self.people = [self.made]

    def join(self, name="", **fields):
        seat = self.at(self.made, "/join", {"invite": self.made["invite"], "name": name, **fields})
        self.people.append(self.made | seat)
        return self.people[-1]

    def filled(self):
        """Everyone, once the open seats are taken."""
        for seat, name in zip(self.look(self.made)["seats"], ["", "Bo", "Cy", "Di"], strict=False):
            if seat["kind"] == "open":
                self.join(name)
        return self.people

    def look(self, person):
        """The state, without letting a computer move."""
        return self.at(person, "")

    def call(self, method, person, path, body=None, **options):
        return self.ask(method, f"/api/tables/{person['id']}{path}", body, person["token"], **options)

    def refusal(self, person, path, body, status):
        return self.at(person, path, body, status=status)["code"]

    def step(self, *people):
        """Makes one person's move, and says whether there was one to make."""
        for person in people or self.people:
            if (state := self.state(person))["moves"] and not state["seats"][state["seat"]]["stand_in"]:
                self.at(person, "/moves", {"move": state["moves"][0], "version": state["version"]})
                return True
        return False

    def finish_hand(self, *people):
        while self.step(*people):
            pass
        return self.state((people or self.people)[0])
