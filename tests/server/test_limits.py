"""At its default, each limit takes all that it promises, and refuses one more.

A message's length is in `test_guards.py`, and the depth of tasks in `test_tasks.py`.
"""

import itertools
import tracemalloc
from contextlib import closing

import pytest

from ally.server.core.settings import DAY
from ally.server.ops.retention import prune
from tests.kit.api import refused
from tests.kit.furnish import BRIEF
from tests.kit.server import Server
from tests.kit.team import Team

MIB = 2**20
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def team(tmp_path):
    """On SQLite alone, since no limit depends on the store."""
    with Server(tmp_path, rate_limit="on") as server, closing(Team(server)) as team:
        yield team


def test_bodies_and_files(team):
    lin, messages = team.lin, f"{team.lin.path('#general')}/messages"

    def send(size):
        body = b'{"text": "padded"}'.ljust(size)
        return lin.request("POST", messages, content=body, headers=JSON)

    assert send(MIB).text == "padded"
    with refused("body_too_large", 413):
        send(MIB + 1)

    tracemalloc.start()
    try:
        assert lin.upload("a", itertools.repeat(bytes(MIB), 50)).size == 50 * MIB
        with refused("file_too_large", 413):
            lin.upload("a", itertools.chain(itertools.repeat(bytes(MIB), 50), [b"x"]))
        assert tracemalloc.get_traced_memory()[1] < 15 * MIB
    finally:
        tracemalloc.stop()


def test_wakes_shares_tasks_and_schedules(team):
    lin, scout, general = team.lin, team.scout, team.lin.conversation("#general")
    attempt = lin.wake(general, "@scout plan")
    with refused("too_many_tasks"):
        attempt.call("create_tasks", tasks=[{"title": "x"}] * 51)
    attempt.call("create_tasks", tasks=[{"title": "x"}] * 50)
    assert lin.task(general).number == 51

    sources = [lin.send(general, str(number)) for number in range(51)]
    with refused("too_many_messages"):
        lin.quote(general, *sources)
    assert sum(len(each.quoted) for each in lin.quote(general, *sources[:50])) == 50

    def schedule(seconds, title="One more"):
        place = {"agent_id": scout.id, "conversation_id": general.id}
        brief = BRIEF | {"title": title}
        return lin.post("/schedules", **place, when={"every_seconds": seconds}, brief=brief)

    with refused("too_often"):
        schedule(59)
    for number in range(100):
        schedule(60, str(number))
    with refused("too_many_schedules"):
        schedule(60)

    lin.machine.disconnect()
    team.server.clock.advance(10)  # Lin has nearly used up her burst of writes.
    mentions = [f"@{lin.add_agent(f'agent{number}', general).handle}" for number in range(21)]
    with refused("too_many_agents"):
        lin.send(general, " ".join(mentions))
    assert len(lin.send(general, " ".join(mentions[:20])).verdicts) == 20


def test_writes_pages_and_failed_sign_ins(team):
    omar, messages = team.omar, f"{team.lin.path('#general')}/messages"

    for burst in (200, 20):
        for _ in range(burst):
            omar.post(messages, text="quick")
        with refused("rate_limited", 429):
            omar.upload("a", b"too quick")
        team.server.clock.advance(1)

    assert len(omar.list(messages, limit=200)) == 200
    with refused("bad_limit"):
        omar.list(messages, limit=201)

    for why in ["bad_sign_in"] * 10 + ["rate_limited"]:
        with refused(why):
            team.stranger.post("/sign-in", handle="omar", password="wrong", workspace=team.name)

    team.server.clock.advance(2 * DAY)
    team.server.wait_for(prune(team.server.database))
    assert list((team.server.settings.folder / "files").glob("*/*")) == []
