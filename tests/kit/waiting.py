"""Waiting on a condition, so that no test sleeps for a guessed time."""

import time

# Enough for an engine to start on a busy machine. Less than a lease, so that no test passes by
# waiting one out.
PATIENCE_SECONDS = 100


def until(predicate, what, seconds=PATIENCE_SECONDS):
    """Poll until `predicate()` is truthy, and return that value."""
    began = time.monotonic()
    while not (value := predicate()):
        if (waited := time.monotonic() - began) > seconds:
            raise AssertionError(f"Waited {seconds} s for {what}")
        # Many conditions cost a request, and so slow down what they wait for.
        time.sleep(min(0.01 + waited / 10, 0.1))
    return value
