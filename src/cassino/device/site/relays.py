"""The relays that carry a site's games between friends: their addresses, and trying them."""

import json
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from cassino.core.errors import CassinoError
from cassino.device.site import nostr, tools
from cassino.device.site.addresses import split_address
from cassino.i18n.text import quoted

DEFAULT_RELAYS = ("wss://nos.lol", "wss://nostr.mom", "wss://relay.primal.net", "wss://nostr.data.haus")
LONGEST_ADDRESS = 100  # as in the page, since an invitation carries them

_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")
_TRY = Path(__file__).with_name("try_relays.mjs")


class Trial(NamedTuple):
    """`reason` is the relay's own, where it gave one."""

    url: str
    outcome: Literal["works", "unreachable", "refused", "silent", "forgets"]
    milliseconds: int
    reason: str


def relay_addresses(texts: Sequence[str]) -> list[str]:
    """Each once. Without a scheme, one is taken to be `wss://`."""
    return list(dict.fromkeys(map(_address, texts)))


def try_relays(texts: Sequence[str]) -> list[Trial]:
    """Writes to each and reads it back, with the very code that the page runs when a table is opened."""
    addresses = relay_addresses(texts)
    with tempfile.TemporaryDirectory() as scratch:
        web = nostr.copy_for_node(Path(scratch, "web"))
        printed = tools.run_recent_node(Path(shutil.copy(_TRY, web)), *addresses)
    return [Trial(**trial) for trial in json.loads(printed.splitlines()[-1])]


def _address(text: str) -> str:
    parts = split_address(text, "wss", "ws")
    if parts is None or re.search(r"[^!-~]|[,#@]", text.strip()) or len(parts.geturl()) > LONGEST_ADDRESS:
        raise CassinoError("site_failed.relay", url=quoted(text), most=LONGEST_ADDRESS)
    if parts.scheme == "ws" and not _LOOPBACK.fullmatch(str(parts.hostname)):
        raise CassinoError("site_failed.plain_relay", url=quoted(text))
    return parts._replace(netloc=parts.netloc.lower(), path=parts.path.rstrip("/")).geturl()
