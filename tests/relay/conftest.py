from contextlib import ExitStack

import pytest

from tests.browser import fixtures
from tests.relay.relays import KINDS, Gate, Relay

browser, open_device = fixtures.browser, fixtures.open_device


@pytest.fixture(scope="session")
def relays():
    """`nostr-sdk`, which starts again quickly and can limit posts, and `nostr-relay`."""
    with ExitStack() as stack:
        yield [stack.enter_context(Relay(kind)) for kind in KINDS]


@pytest.fixture
def gates(relays):
    if not relays[0].is_sound:
        relays[0].start()
    with ExitStack() as stack:
        yield [stack.enter_context(Gate(relay)) for relay in relays]
