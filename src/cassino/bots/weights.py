"""The trained networks: which one plays which game, and the file that holds them."""

import ast
import hashlib
import struct
import zlib
from collections.abc import Mapping, Sequence
from ctypes import c_float, sizeof
from functools import lru_cache
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from cassino.bots import older_weights
from cassino.bots.baselines import goal_of
from cassino.bots.kernel.layout import NARROW, UNIT, WIDTH, Array, Record, blank
from cassino.bots.kernel.network import rows
from cassino.bots.kernel.network.layers import LEARNER, NETWORK
from cassino.bots.older_weights import Rows
from cassino.bots.traits import TRAITS
from cassino.core.errors import CassinoError
from cassino.core.rules.switches import Rules
from cassino.i18n.text import printable

SHIPPED = Path(__file__).with_name("weights.npz")
FORMAT = 3
MOST_BYTES = 8_000_000
NAMES = ("forced_two", "free_two", "forced_more", "free_more", "classic_two", "lowest_two", "lowest_more")
_INPUTS = rows.MEANING, rows.BLOCKS, WIDTH, NARROW
INPUT_HASH = int(hashlib.sha256(repr(_INPUTS).encode()).hexdigest()[:15], 16)
_LATER_WEIGHTS = sizeof(LEARNER) // sizeof(c_float) - rows.INPUTS * WIDTH
_LARGEST = 2**15 / UNIT
_CLASSIC = Rules.preset("classic")
_CLASSIC_SWITCHES = ("courts", "high_cards", "refill", "must_capture", "builds", "scoring")


def families(rules: Rules, players: int) -> list[str]:
    """The networks that have learned a game, the most specialised last.

    Only the goal changes good play more than forced capture does. The book game for two is played widely
    enough to have a network of its own.
    """
    kind = "lowest" if goal_of(rules) < 0 else "forced" if rules.must_capture == "any" else "free"
    broad = f"{kind}_{'two' if players == 2 else 'more'}"
    is_classic = all(getattr(rules, switch) == getattr(_CLASSIC, switch) for switch in _CLASSIC_SWITCHES)
    return [broad, "classic_two"] if broad == "free_two" and is_classic else [broad]


class Weights:
    """The networks of one file. For a game that it has none for, the shipped one plays."""

    def __init__(self, content: bytes, source: str) -> None:
        self._content, self._source = content, printable(source)
        self._networks: dict[str, Record] = {}
        self._rows = self._listed_rows()
        self.traits = frozenset(self._rows.traits)
        with ZipFile(BytesIO(content)) as archive:
            self.names = [name for name in NAMES if f"{name}.npy" in archive.namelist()]
        if not self.names:
            raise CassinoError("bad_weights.damaged", path=self._source)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._content, self._source)

    def network(self, rules: Rules, players: int) -> Record:
        names = [name for name in families(rules, players) if name in self.names]
        if not names:
            return shipped().network(rules, players)
        if names[-1] not in self._networks:
            self._networks[names[-1]] = _as_network(self.unrounded(names[-1]))
        return self._networks[names[-1]]

    def unrounded(self, name: str) -> list[float]:
        """One network's weights, in the order of `layers.LEARNER`."""
        counts, steps = self._numbers(name), self._numbers(f"{name}_steps")
        if len(counts) != len(steps) * NARROW or not all(0 <= 128 * step < _LARGEST for step in steps):
            raise CassinoError("bad_weights.damaged", path=self._source)
        runs = (counts[start : start + NARROW] for start in range(0, len(counts), NARROW))
        weights = [count * step for run, step in zip(runs, steps, strict=True) for count in run]
        listed = self._rows
        if len(weights) != listed.height * WIDTH + _LATER_WEIGHTS:
            raise CassinoError("bad_weights.inputs", path=self._source)
        first = weights[listed.facts.start * WIDTH : listed.facts.stop * WIDTH]
        first += [0.0] * (rows.TRAIT * WIDTH - len(first))
        for row in map(listed.traits.get, TRAITS):
            first += [0.0] * WIDTH if row is None else weights[row * WIDTH : (row + 1) * WIDTH]
        return first + weights[-_LATER_WEIGHTS:]

    def _listed_rows(self) -> Rows:
        version = self._numbers("format")
        if version not in ((1,), (2,), (FORMAT,)):
            raise CassinoError("bad_weights.format", path=self._source)
        inputs = INPUT_HASH if version == (FORMAT,) else older_weights.INPUT_HASH
        if version != (1,) and self._numbers("inputs") != (inputs,):
            raise CassinoError("bad_weights.inputs", path=self._source)
        if version != (FORMAT,):
            return older_weights.ROWS[version[0]]
        traits = "".join(chr(int(code) % 128) for code in self._numbers("traits")).split()
        by_name = {name: row for row, name in enumerate(traits, rows.TRAIT)}
        return Rows(rows.TRAIT + len(traits), range(rows.TRAIT), by_name)

    def _numbers(self, name: str) -> tuple[Any, ...]:
        """One array in NumPy's `.npy` format. The device has no NumPy to read it with."""
        try:
            with ZipFile(BytesIO(self._content)) as archive, archive.open(f"{name}.npy") as member:
                header, _, data = member.read(MOST_BYTES)[10:].partition(b"\n")
            kind = ast.literal_eval(header[:200].decode())["descr"]
            code = {"|i1": "b", "<i4": "i", "<i8": "q", "<f2": "e"}[kind]
            return struct.unpack(f"<{len(data) // struct.calcsize(code)}{code}", data)
        except (BadZipFile, EOFError, KeyError, SyntaxError, ValueError, struct.error, zlib.error) as error:
            raise CassinoError("bad_weights.damaged", path=self._source) from error


def _as_network(weights: Sequence[float]) -> Record:
    network = blank(NETWORK)
    first = len(network.first)
    rounded = map(round, map(float(UNIT).__mul__, weights[:first]))
    struct.pack_into(f"{first}h{len(weights) - first}f", network, 0, *rounded, *weights[first:])
    return network


@lru_cache(maxsize=1)
def shipped() -> Weights:
    return Weights(SHIPPED.read_bytes(), SHIPPED.name)


def load(path: str | PathLike[str]) -> Weights:
    """The weights that `cassino train` wrote. A file that does not fit is refused now, not in mid-game."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CassinoError(
            "bad_weights.unreadable", path=printable(str(path)), cause=error.strerror
        ) from error
    if len(content) > MOST_BYTES:
        raise CassinoError("bad_weights.damaged", path=printable(str(path)))
    return _checked(content, str(path))


@lru_cache(maxsize=4)
def _checked(content: bytes, source: str) -> Weights:
    weights = Weights(content, source)
    for name in weights.names:
        weights.unrounded(name)
    return weights


def save(networks: Mapping[str, Array], path: Path | str) -> None:
    """Writes each run of `NARROW` weights as bytes, with one step size for the run."""
    import numpy as np  # only training writes weights, and the device has no NumPy

    arrays: dict[str, Any] = {"format": np.array(FORMAT), "inputs": np.array(INPUT_HASH, np.int64)}
    arrays["traits"] = np.frombuffer(" ".join(TRAITS).encode(), np.int8)
    for name, weights in networks.items():
        runs = weights.reshape(-1, NARROW)
        steps = np.maximum(np.abs(runs).max(axis=1, keepdims=True) / 127, 1e-4).astype(np.float16)
        arrays[name] = np.rint(runs / steps).clip(-127, 127).astype(np.int8)
        arrays[f"{name}_steps"] = steps
    with Path(path).open("wb") as file:
        np.savez_compressed(file, **arrays)
