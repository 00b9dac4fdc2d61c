"""Tests that need something the machine may lack."""

import os

import pytest

MISSING = "MISSING: "


def require(found, what):
    """Skips, to be reported loudly, where `what` was not found. In CI that is a failure."""
    if found:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}", pytrace=False)
    pytest.skip(MISSING + what)
