"""The trained networks: which one plays which game, and the file that holds them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from cassino.bots.kernel.layout import NARROW, Array, Record, aligned
from cassino.bots.kernel.network import NETWORK
from cassino.core.rules.switches import Rules

SHIPPED = Path(__file__).with_name("weights.npz")
FORMAT = 1
_CLASSIC = Rules.preset("classic")
_CLASSIC_SWITCHES = ("courts", "high_cards", "refill", "must_capture", "builds", "scoring")


def families(rules: Rules, players: int) -> list[str]:
    """The networks that have learned a game, the most specialised last.

    Forced capture changes good play more than any other switch. The book game for two is played widely
    enough to have a network of its own.
    """
    broad = f"{'forced' if rules.must_capture == 'any' else 'free'}_{'two' if players == 2 else 'more'}"
    is_classic = all(getattr(rules, switch) == getattr(_CLASSIC, switch) for switch in _CLASSIC_SWITCHES)
    return [broad, "classic_two"] if broad == "free_two" and is_classic else [broad]


def as_network(weights: Array | float) -> tuple[Record, Array]:
    """A network with these weights, and a flat array that shares its memory."""
    network = aligned(NETWORK)
    flat = network.view(np.float32)
    flat[:] = weights
    return network[0], flat


def save(networks: Mapping[str, Array], path: Path | str) -> None:
    """Writes each run of `NARROW` weights as bytes, with one step size for the run."""
    arrays: dict[str, Any] = {"format": np.array(FORMAT)}
    for name, weights in networks.items():
        runs = weights.reshape(-1, NARROW)
        steps = np.maximum(np.abs(runs).max(axis=1, keepdims=True) / 127, 1e-4).astype(np.float16)
        arrays[name] = np.rint(runs / steps).clip(-127, 127).astype(np.int8)
        arrays[f"{name}_steps"] = steps
    with Path(path).open("wb") as file:
        np.savez_compressed(file, **arrays)


def load(name: str, path: Path | str) -> Array:
    with np.load(path) as arrays:
        if arrays["format"] != FORMAT:
            raise ValueError(f"{path} is not in weights format {FORMAT}")
        return np.ravel(arrays[name] * arrays[f"{name}_steps"].astype(np.float32))


@cache
def shipped(name: str) -> Record:
    return as_network(load(name, SHIPPED))[0]
