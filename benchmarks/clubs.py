"""A club at size: starting a round of 64, and its page with 1,000 results and with 10,000."""

import argparse
import random
import statistics
import tempfile
import time

from cassino.clubs import counting, documents
from cassino.clubs.club import Club
from cassino.clubs.results import Result
from cassino.server.storage import clubs
from cassino.server.storage.engines import open_engine
from tests.clubs.members import found
from tests.live import LiveServer

MEMBERS = 64


def add_results(server, club_id, count):
    chance, engine = random.Random(1), open_engine(server.database)
    with engine.begin() as connection:
        before = club = documents.read(Club, clubs.newer(connection, club_id, 0)[1])
        results = []
        for number in range(count):
            sides = tuple((member,) for member in chance.sample(sorted(club.members), 2))
            change = counting.add_sheet(club, Result(f"sheet{number}", sides, (21, 15), (0,), time.time()))
            club = change.club
            results += change.results
        clubs.swap(connection, documents.step_to(before, change._replace(results=tuple(results))))
    engine.dispose()


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def round_starts(server):
    organiser, *players = found(server, *map(str, range(MEMBERS + 1)))
    organiser.ask("POST", "/tournament", {"title": "Open", "duplicate": True})
    for number in range(2, MEMBERS + 2):
        organiser.ask("PUT", f"/tournament/entrants/{number}")
    for _ in range(organiser.page()["tournament"]["rounds"]):
        yield seconds(lambda: organiser.ask("POST", "/tournament/round"))
        for table in (player.table() for player in players):
            if table.seat == 1:
                table.post("/resign")
        organiser.page()


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder, LiveServer(folder) as server:
        starts = list(round_starts(server))
        print(f"A Swiss round of {MEMBERS} starts in {min(starts):.2f} to {max(starts):.2f} s")
        readers = {count: found(server, *map(str, range(MEMBERS)))[0] for count in (1_000, 10_000)}
        for count, reader in readers.items():
            add_results(server, reader.id, count)
        times = [[seconds(reader.page) for reader in readers.values()] for _ in range(300)]
        few, many = map(statistics.median, zip(*times, strict=True))
        print(f"The page takes {1000 * few:.1f} ms with 1,000 results, and {many / few:.2f}× with 10,000")


if __name__ == "__main__":
    main()
