"""The device's Python and WebAssembly against this machine's Python and Numba."""

import inspect
import json

from tests.device import sampled
from tests.device.engine import open_engine


def test_a_seed_and_an_effort_give_the_same_games_and_figures_under_every_preset(open_device, shared_host):
    run = open_engine(open_device(shared_host.url), shared_host)
    on_device = run(inspect.getsource(sampled), "everything()")
    native = json.loads(json.dumps(sampled.everything()))
    assert list(on_device) == list(native)
    for name, found in native.items():
        assert on_device[name] == found, name
