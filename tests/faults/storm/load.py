"""What each kind of load has. A new kind is a file beside this, and a line in `test_storm.py`."""

import itertools

# How a run may end. It has three attempts, and a daemon may be killed in each.
ENDINGS = {("completed", None), ("failed", "crashed")}


class Load:
    """Its `__init__` sets it up, before the first fault.

    It must keep little under way at once, so that no backlog grows however long the storm lasts.
    """

    def __init__(self, storm):
        self.storm = storm

    def workers(self):
        """Functions for a thread each. They return once it is calm and their work is finished."""
        raise NotImplementedError

    def progress(self):
        """Counts, by name, of what has gone the whole way. Each must keep rising in the storm."""
        raise NotImplementedError

    def check(self):
        """Assert what must be true once all workers have returned and no run is live."""
        raise NotImplementedError

    def until_calm(self, pause):
        """Count from 0 for as long as the storm lasts, with a pause in seconds before each."""
        return itertools.takewhile(lambda _: not self.storm.calm.wait(pause), itertools.count())


def check_endings(runs):
    assert {(run.state, run.failure) for run in runs} <= ENDINGS
