"""What the coach's operations still ask for in place of `tables` and `workers`."""

from typing import Any

Desk = Any
