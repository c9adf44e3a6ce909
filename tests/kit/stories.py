"""One run of an engine, which takes seconds, for several tests that each check one thing about it.

@story
def greeting(start, model):         # Any fixtures. They are closed after the first test.
    return SimpleNamespace(attempt=..., requests=...)

def test_the_reply_is_reported(greeting): ...
"""

import inspect
from collections import defaultdict

import pytest

_NAMES_BY_MODULE = defaultdict(set)


def story(play):
    """Make a fixture that calls `play` once for each engine, and gives each test its result."""
    outcomes = {}
    _NAMES_BY_MODULE[play.__module__].add(play.__name__)

    @pytest.fixture(name=play.__name__)
    def outcome(request, engine):
        if engine not in outcomes:
            outcomes[engine] = None
            needs = inspect.signature(play).parameters
            outcomes[engine] = play(*map(request.getfixturevalue, needs))
        return outcomes[engine] or pytest.fail(f"`{play.__name__}` failed in an earlier test.")

    return outcome


def pytest_collection_modifyitems(items):
    """Put each run's tests side by side. A worker takes a stretch of tests, so one plays it."""
    groups = defaultdict(list)
    for item in items:
        names = frozenset(item.fixturenames) & _NAMES_BY_MODULE[item.module.__name__]
        key = (item.path, names, item.callspec.params["engine"]) if names else item
        groups[key].append(item)
    items[:] = [item for group in groups.values() for item in group]
