"""Keeping the machine from going to sleep by itself while a run works."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import structlog

log = structlog.get_logger()

# Asking takes processor time, which the start of a run has better use for.
BRIEF_SECONDS = 1


@contextmanager
def kept_awake() -> Iterator[None]:
    """Ask the system to stay awake for the block. Where it cannot, nothing changes.

    A thread of its own asks, so that a desktop which is slow to answer holds up no run.
    """
    over = threading.Event()
    threading.Thread(target=_stay_awake, args=[over], name="awake", daemon=True).start()
    try:
        yield
    finally:
        over.set()


def _stay_awake(over: threading.Event) -> None:
    if over.wait(BRIEF_SECONDS):
        return
    try:
        from wakepy import keep  # noqa: PLC0415 - a daemon that runs nothing does not load it

        with keep.running(on_fail="pass") as mode:
            if mode.active:
                over.wait()
    except Exception as error:  # noqa: BLE001 - the run goes on without it
        log.warning("cannot keep the machine awake", cause=str(error))
