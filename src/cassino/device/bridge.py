"""What the page's `worker.js` calls. Only JSON text crosses, so neither side holds the other's objects."""

import gc
import json
import random

from cassino import bots
from cassino.api.local import LocalApi
from cassino.device.store import HeldTables
from cassino.i18n import phrases, typed

_tables = HeldTables()
_api = LocalApi(_tables)


def start() -> None:
    """What no snapshot may hold: the kernel, which is the browser's object, and the state of chance."""
    random.seed()
    bots.warm_up()
    gc.freeze()
    gc.enable()


def reread_languages() -> None:
    """For when the worker has added a language's files."""
    phrases.languages.cache_clear()
    phrases.catalogue.cache_clear()
    typed.typed_files.cache_clear()


def run(job_json: str, tables_json: str) -> str:
    """Does a job of the worker's. The result stands only if no table is `wanted`."""
    job = json.loads(job_json)
    _tables.hold(json.loads(tables_json))
    result: object
    if "relay" in job:
        from cassino.device.relay import jobs  # Most devices never need it.

        result = jobs.run(_api, job.pop("relay"), job)
    elif "computer" in job:
        result = _tables.table(job["computer"]) is not None and _api.computer_turn(job["computer"])
    else:
        reply = _api.request(**job["request"])
        result = {"status": reply.status, "type": reply.media_type, "text": reply.text}
    return json.dumps({"result": result, "wanted": _tables.wanted, "written": _tables.written()})
