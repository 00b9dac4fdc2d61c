"""What the page's relay transport asks of the engine, by name."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from cassino.api.local import LocalApi
from cassino.device.relay import guest, host


def run(api: LocalApi, name: str, arguments: Mapping[str, Any]) -> object:
    jobs: dict[str, Callable[..., object]] = {
        "serve": partial(host.serve, api),
        "news": partial(host.news, api),
        "answer": guest.answer,
        "accept": guest.accept,
        "accept_hand": guest.accept_hand,
        "accept_answer": guest.accept_answer,
    }
    return jobs[name](**arguments)
