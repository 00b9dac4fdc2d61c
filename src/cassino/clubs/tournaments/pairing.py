"""Who plays whom in the next round."""

from collections import Counter
from itertools import combinations

from cassino.clubs.tournaments.tournament import Pairing, Tournament

_BYE = -1
_WIN = (1.0, 0.0)
# What a Swiss pairing costs, each far above the sum of all that follow it.
_MET_BEFORE, _POINTS_APART = 10**12, 10**4


def next_pairings(tournament: Tournament) -> list[Pairing]:
    """A bye scores as a win, and so does meeting one who has withdrawn."""
    pairs = _round_robin(tournament) if tournament.system == "round_robin" else _swiss(tournament)
    active = set(tournament.active)
    present = [[who for who in pair if who in active] for pair in pairs]
    games = [Pairing(pair[0], pair[1]) for pair in present if len(pair) == 2]
    return games + [Pairing(pair[0], points=_WIN) for pair in present if len(pair) == 1]


def _round_robin(tournament: Tournament) -> list[tuple[int, int]]:
    """One player stays, and the others move round a place each round. The lead alternates."""
    fixed, *ring = [*tournament.entrants, *[_BYE] * (len(tournament.entrants) % 2)]
    turn = len(tournament.rounds)
    circle = [fixed, *ring[turn:], *ring[:turn]]
    pairs = [(circle[index], circle[-1 - index]) for index in range(len(circle) // 2)]
    return [pair[::-1] if (index or turn) % 2 else pair for index, pair in enumerate(pairs)]


def _swiss(tournament: Tournament) -> list[tuple[int, int]]:
    """As few second meetings and byes as can be, then opponents as level. Who has led less leads."""
    import networkx  # It takes a while to load, and only this needs it.

    active = set(tournament.active)
    places = [place for place in tournament.places() if place.member in active]
    half_points = {place.member: round(2 * place.points) for place in places}
    if len(places) % 2:
        half_points[_BYE] = min(half_points.values()) - 2
    order = {member: index for index, member in enumerate(half_points)}
    met = Counter(frozenset([*pairing.players, _BYE][:2]) for pairing in tournament.pairings())

    def cost(first: int, second: int) -> int:
        apart = (half_points[first] - half_points[second]) ** 2
        neighbours = order[second] - order[first]
        return met[frozenset((first, second))] * _MET_BEFORE + apart * _POINTS_APART + neighbours

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost(*pair)) for pair in combinations(order, 2))
    leads: Counter[int] = Counter()
    for pairing in tournament.pairings():
        if pairing.second is not None:
            leads.update({pairing.first: 1, pairing.second: -1})
    matched = sorted(networkx.min_weight_matching(graph), key=lambda pair: min(map(order.__getitem__, pair)))
    seated = (sorted(pair, key=lambda member: (leads[member], order[member])) for pair in matched)
    return [(first, second) for first, second in seated]
