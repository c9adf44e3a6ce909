"""Servers, daemons, links and PostgreSQL fail at random under load, and nothing is lost or doubled.

STORM_ROUNDS and STORM_SEED choose a longer or another storm. The seed fixes which faults come,
and how far apart; what each one interrupts is up to the scheduler.
"""

import itertools
import os
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from urllib.parse import urlsplit

import httpx
import pytest

from ally.client import Client
from tests.kit.api import Api, Refusal
from tests.kit.balancer import Balancer
from tests.kit.codex import codex_environment
from tests.kit.daemon import processes_in
from tests.kit.furnish import BRIEF
from tests.kit.model import ScriptedModel, ally_tool, say
from tests.kit.postgres import Cluster
from tests.kit.s3 import s3_server
from tests.kit.waiting import until

ROUNDS = int(os.environ.get("STORM_ROUNDS", 4))
SEED = int(os.environ.get("STORM_SEED", 1))
SETTINGS = {
    "ALLY_HEARTBEAT_SECONDS": 1,
    "ALLY_RESYNC_SECONDS": 1,
    "ALLY_RATE_LIMIT": "off",
    "ALLY_SHORTEST_REPEAT_SECONDS": 1,
}

pytestmark = [pytest.mark.slow, pytest.mark.timeout(420 + 20 * ROUNDS)]


def answer(request):
    """A tool call, then a reply. Each attempt words them the same."""
    resumed = "already sent these" in request.prompt
    return (
        [say("reply")] if request.outputs or resumed else [ally_tool("send_message", text="tool")]
    )


class Storm:
    def __init__(self, stack, install, folder, replicas):
        self.cluster, settings = None, dict(SETTINGS)
        if replicas > 1:
            self.cluster = stack.enter_context(Cluster())
            settings |= stack.enter_context(s3_server("ally"))
            settings |= {
                "ALLY_DATABASE_URL": self.cluster.new_database(),
                "ALLY_FILES_URL": "s3://ally",
            }
        self.hosts = [install(f"host{number}", settings) for number in range(replicas)]
        with ThreadPoolExecutor() as pool:  # Together, so that they race to found the workspace.
            self.servers = list(pool.map(lambda host: host.serve(), self.hosts))
        self.balancer = stack.enter_context(Balancer([urlsplit(h.url).port for h in self.hosts]))
        self.url, token = self.balancer.url, self.hosts[0].login.token
        self.http = stack.enter_context(httpx.Client(trust_env=False, timeout=30))
        self.api = Api(self, token)

        model = stack.enter_context(ScriptedModel())
        model.fallback = answer
        self.laptops = [
            install(name, codex_environment(folder / name, model)) for name in ("one", "two")
        ]
        for laptop in self.laptops:
            laptop.sign_in(self.url, token)
        self.daemons = [laptop.start("daemon") for laptop in self.laptops]

    def faults(self):
        kinds = [self.kill_server, self.kill_daemon, lambda _: self.balancer.cut()]
        return [*kinds, self.restart_postgres] if self.cluster else kinds

    def kill_server(self, chance):
        number = chance.randrange(len(self.hosts))
        self.servers[number].kill()
        self.servers[number] = self.hosts[number].serve()

    def kill_daemon(self, chance):
        chance.choice(self.daemons).kill()

    def restart_postgres(self, _):
        self.cluster.crash()
        self.cluster.start()

    def revive(self):
        """As a service manager does."""
        for number, daemon in enumerate(self.daemons):
            if not daemon.running:
                self.daemons[number] = self.laptops[number].start("daemon")
        return True

    def insist(self, call, *arguments, **fields):
        def tried():
            try:
                return [call(*arguments, **fields)]
            except httpx.TransportError:
                return None
            except Refusal as refusal:
                if refusal.status != 503:
                    raise
                return None

        return until(tried, "an answer", 120)[0]

    def everything(self, path, key, step, **query):
        found = []
        while True:
            page = self.insist(self.api.get, path, limit=200, **query)
            found += page["items"]
            if not page.has_more:
                return found
            query[step] = found[-1][key]


def follow(storm, position):
    """The messages and runs as a client that only follows the events has them at the end."""
    state = {}
    with Client(storm.url, storm.api.token) as client:
        for frame in client.events(after=position, retry_seconds=120):
            if frame.type.partition(".")[0] in ("message", "run"):
                state[frame.data.id] = frame.data.model_dump(mode="json")
                if getattr(frame.data, "text", None) == "the end":
                    break
    return state


def talk(storm, place, pause, calm):
    """Each send is repeated until it is acknowledged. Returns the ids."""
    sent = []
    for number in itertools.takewhile(lambda _: not calm.wait(pause), range(100_000)):
        path, fields = f"/conversations/{place.id}/messages", {"client_id": str(number)}
        sent.append(storm.insist(storm.api.post, path, text=f"message {number}", **fields).id)
    return sent


@pytest.mark.parametrize("replicas", [1, pytest.param(2, marks=pytest.mark.postgres)])
@pytest.mark.extra
def test_a_storm_loses_and_doubles_nothing(install, tmp_path, replicas):
    chance, calm = random.Random(SEED), threading.Event()
    with ExitStack() as stack:
        storm = Storm(stack, install, tmp_path, replicas)
        api = storm.api
        machines = until(lambda: len(found := api.list("/machines")) == 2 and found, "machines")
        agents = [
            api.post("/agents", handle=f"agent{number}", machine_id=machine.id, engine="codex")
            for number, machine in enumerate(machines)
        ]
        [general] = api.list("/conversations")
        dms = [api.post("/dms", member_ids=[agent.id]) for agent in agents]
        pool = stack.enter_context(ThreadPoolExecutor(4))
        stack.callback(calm.set)
        following = pool.submit(follow, storm, api.get("/workspace").position)
        place = {"agent_id": agents[0].id, "conversation_id": dms[0].id}
        schedule = api.post("/schedules", **place, when={"every_seconds": 3}, brief=BRIEF)
        talking = [pool.submit(talk, storm, general, 0.1, calm)]
        talking += [pool.submit(talk, storm, dm, 1, calm) for dm in dms]

        faults = storm.faults()
        for number in range(ROUNDS):
            if number % len(faults) == 0:
                chance.shuffle(faults)
            calm.wait(chance.uniform(0.5, 2.5))
            faults[number % len(faults)](chance)
            storm.revive()

        calm.set()
        acknowledged = [each.result() for each in talking]
        storm.insist(api.patch, f"/schedules/{schedule.id}", paused=True)
        until(
            lambda: storm.revive() and not storm.insist(api.list, "/runs", live=True),
            "every run to end",
            120,
        )
        storm.insist(
            api.post, f"/conversations/{general.id}/messages", text="the end", client_id="e"
        )

        places = [
            storm.everything(f"/conversations/{each.id}/messages", "seq", "after", after=0)
            for each in (general, *dms)
        ]
        runs = storm.everything("/runs", "id", "before")
        firings = storm.insist(api.list, f"/schedules/{schedule.id}/firings", limit=200)
        assert following.result(60) == {each.id: each for each in itertools.chain(runs, *places)}
        workdirs = [each for laptop in storm.laptops for each in laptop.home.projects.iterdir()]
        assert len(workdirs) == len(agents)
        until(lambda: not any(map(processes_in, workdirs)), "the engines to end")

    for messages, ids in zip(places, acknowledged, strict=True):
        assert [each.id for each in messages if each.text.startswith("message")] == ids
        assert [each.seq for each in messages] == list(range(1, len(messages) + 1))

    said = Counter((each.run_id, each.text) for each in itertools.chain(*places) if each.run_id)
    completed = [run for run in runs if run.state == "completed"]
    assert set(said.values()) == {1}
    assert all(said[run.id, "reply"] for run in completed)
    chats = [run for run in runs if run.purpose == "chat"]
    assert {(run.state, run.failure) for run in chats} <= {
        ("completed", None),
        ("failed", "crashed"),
    }
    for each in (each for each in itertools.chain(*places[1:]) if each.text.startswith("message")):
        spans = [r for r in chats if r.conversation_id == each.conversation_id]
        assert sum(run.first_seq <= each.seq <= run.last_seq for run in spans) == 1

    started = [each.run.id for each in firings if each.run]
    jobs = [run.id for run in runs if run.purpose == "firing"]
    assert started == (jobs if len(firings) < 200 else jobs[: len(started)]) != []
    dues = [datetime.fromisoformat(each.due_at) for each in firings]
    assert all((new - old).total_seconds() >= 3 for new, old in itertools.pairwise(dues))
    assert completed
    print(sum(map(len, acknowledged)), "writes;", Counter((r.purpose, r.state) for r in runs))
