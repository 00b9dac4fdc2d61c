"""The trained networks: which one plays which game, and the file that holds them."""

import ast
import struct
from array import array
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from cassino.bots.kernel.layout import NARROW, NETWORK, Array, Record, blank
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


def as_network(weights: Array) -> Record:
    """A network with a copy of these 32-bit weights."""
    network = blank(NETWORK)
    memoryview(network).cast("B")[:] = memoryview(weights).cast("B")
    return network


def save(networks: Mapping[str, Array], path: Path | str) -> None:
    """Writes each run of `NARROW` weights as bytes, with one step size for the run."""
    import numpy as np  # only training writes weights, and the device has no NumPy

    arrays: dict[str, Any] = {"format": np.array(FORMAT)}
    for name, weights in networks.items():
        runs = weights.reshape(-1, NARROW)
        steps = np.maximum(np.abs(runs).max(axis=1, keepdims=True) / 127, 1e-4).astype(np.float16)
        arrays[name] = np.rint(runs / steps).clip(-127, 127).astype(np.int8)
        arrays[f"{name}_steps"] = steps
    with Path(path).open("wb") as file:
        np.savez_compressed(file, **arrays)


def load(name: str, path: Path | str) -> Array:
    with ZipFile(path) as archive:
        if _numbers(archive, "format") != (FORMAT,):
            raise ValueError(f"{path} is not in weights format {FORMAT}")
        counts, steps = _numbers(archive, name), _numbers(archive, f"{name}_steps")
    runs = (counts[start : start + NARROW] for start in range(0, len(counts), NARROW))
    return array("f", [count * step for run, step in zip(runs, steps, strict=True) for count in run])


def _numbers(archive: ZipFile, name: str) -> tuple[Any, ...]:
    """The numbers of one array in NumPy's `.npy` format."""
    header, _, data = archive.read(f"{name}.npy")[10:].partition(b"\n")
    code = {"|i1": "b", "<i4": "i", "<i8": "q", "<f2": "e"}[ast.literal_eval(header.decode())["descr"]]
    return struct.unpack(f"<{len(data) // struct.calcsize(code)}{code}", data)


@cache
def shipped(name: str) -> Record:
    return as_network(load(name, SHIPPED))
