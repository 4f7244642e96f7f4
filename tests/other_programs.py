"""Waiting for another program or thread, and doing without a program that is not installed."""

import os
import time

import pytest

PATIENCE_SECONDS = 40


def eventually(check):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return found


def require(found, message):
    """Skip the test if its program was not found, or fail it where no such test may be skipped."""
    if not found:
        (pytest.fail if os.environ.get("MUSTER_REQUIRE_BROWSER") else pytest.skip)(message)
