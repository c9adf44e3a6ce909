"""Waiting on a condition, so that no test sleeps for a guessed time."""

import time

# Enough for an engine to start on a busy machine. Less than a lease, so that no test passes by
# waiting one out.
PATIENCE_SECONDS = 20


def until(predicate, what, seconds=PATIENCE_SECONDS):
    """Poll until `predicate()` is truthy, and return that value."""
    deadline = time.monotonic() + seconds
    while not (value := predicate()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited {seconds} s for {what}")
        time.sleep(0.02)
    return value
