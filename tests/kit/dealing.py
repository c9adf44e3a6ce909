"""Orders the tests so that the workers finish together.

xdist gives each worker an equal stretch of the list, and an idle worker takes from the end of
another's. So each stretch starts with whole modules of slow tests, and ends with quick ones. What
changes hands is then quick, and no browser or shared engine run is started twice.
"""

from collections import defaultdict
from itertools import islice

import pytest


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    slow, quick = defaultdict(list), []
    for item in items:
        (slow[item.path] if item.get_closest_marker("slow") else quick).append(item)
    modules, rest, dealt = list(slow.values()), iter(quick), []
    for number in range(workers):
        dealt += [item for module in modules[number::workers] for item in module]
        dealt += islice(rest, max(0, len(items) * (number + 1) // workers - len(dealt)))
    items[:] = [*dealt, *rest]
