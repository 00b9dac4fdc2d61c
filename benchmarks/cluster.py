"""The arena's rate on two Dask workers, against two local processes.

Method: the same match at a fixed seed and effort, on two local processes and on a scheduler with two
single-threaded worker processes on 127.0.0.1, taking turns. The figure is the median round's deals a second
of wall time. "Whole call" counts everything, so the local one pays for starting its processes each time while
the cluster's are already up. "Under way" counts from when a fifth of the deals are done, and is the fair
ratio for long matches. Every run must give the same result.

    python -m benchmarks.cluster [--scale 1]
"""

import argparse
import statistics
import time
from typing import Any

from cassino import arena, bots
from tests.arena.loopback import cluster

ROUNDS = 3
# Quick deals show the cost of handing work out; slow ones are the usual case.
MATCHES = [("builder", "greedy", 2000), ("flat@20", "builder", 120)]


def timed(first: str, second: str, deals: int, **where: Any) -> tuple[arena.Match, float, float]:
    marks: list[tuple[int, float]] = []
    started = time.perf_counter()
    result = arena.match(
        first,
        second,
        deals=deals,
        progress=lambda done, _: marks.append((done, time.perf_counter())),
        **where,
    )
    whole = deals / (time.perf_counter() - started)
    done, then = next(mark for mark in marks if mark[0] >= deals / 5)
    return result, whole, (deals - done) / (marks[-1][1] - then)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    scale = parser.parse_args().scale
    bots.warm_up()
    with cluster(workers=2) as dask:
        for first, second, usual in MATCHES:
            deals = max(20, round(usual * scale))
            places: list[dict[str, Any]] = [{"workers": 2}, {"scheduler": dask.address}]
            rounds = [[timed(first, second, deals, **where) for where in places] for _ in range(ROUNDS)]
            if len({(run[0].margin, run[0].wins) for runs in rounds for run in runs}) != 1:
                raise SystemExit("The results differ between runs.")
            print(f"{first} v {second}, {deals} deals: {rounds[0][0][0].margin} in every run")
            for label, column in ("whole call", 1), ("under way", 2):
                local, remote = (statistics.median(runs[i][column] for runs in rounds) for i in (0, 1))
                print(
                    f"  {label:11} local {local:7.1f}  Dask {remote:7.1f} deals/s  ratio {remote / local:.0%}"
                )


if __name__ == "__main__":
    main()
