"""The servers and two laptops that a storm falls on, and the faults that it brings them."""

import re
import threading
from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import psutil

from tests.kit.api import Api, Refusal
from tests.kit.balancer import Balancer
from tests.kit.codex import codex_environment
from tests.kit.model import ScriptedModel
from tests.kit.postgres import Cluster
from tests.kit.s3 import s3_server
from tests.kit.waiting import until

SETTINGS = {
    "ALLY_HEARTBEAT_SECONDS": 1,
    "ALLY_RESYNC_SECONDS": 1,
    "ALLY_BRIDGE_LEASE_SECONDS": 3,
    "ALLY_RATE_LIMIT": "off",
    "ALLY_DELIVERIES_PER_MINUTE": 1000,
    "ALLY_SHORTEST_REPEAT_SECONDS": 1,
}
LAPTOP_SETTINGS = {"ALLY_WARM_SECONDS": 10}
# For work that faults keep cutting short.
PATIENCE_SECONDS = 600


class Abandoned(Exception):
    """The test has ended, so a load's thread has nothing left to wait for."""


class Storm:
    """All that it starts ends with `stack`. `api` is the admin's, through a balancer."""

    def __init__(self, stack, install, folder, replicas):
        self.stack, self.folder = stack, folder
        self.calm, self.over = threading.Event(), threading.Event()
        self._balancers, self._scripts, self._completed = [], {}, defaultdict(set)
        self._start_servers(install, replicas)
        self.url = self.behind_balancer(*(host.url for host in self.hosts))
        self.http = stack.enter_context(httpx.Client(trust_env=False, timeout=30))
        self.api = Api(self, self.hosts[0].login.token)
        self._start_laptops(install)

    def _start_servers(self, install, replicas):
        self.cluster, settings = None, dict(SETTINGS)
        if replicas > 1:
            self.cluster = self.stack.enter_context(Cluster())
            settings |= self.stack.enter_context(s3_server("ally"))
            settings |= {
                "ALLY_DATABASE_URL": self.cluster.new_database(),
                "ALLY_FILES_URL": "s3://ally",
            }
        self.hosts = [install(f"host{number}", settings) for number in range(replicas)]
        with ThreadPoolExecutor() as pool:  # Together, so that they race to found the workspace.
            self.servers = list(pool.map(lambda host: host.serve(), self.hosts))

    def _start_laptops(self, install):
        model = self.stack.enter_context(ScriptedModel(self._answer))
        model.requests = deque(maxlen=0)  # Each holds its whole session.
        self.laptops, self.daemons = [], []
        for name in ("one", "two"):
            laptop = install(name, codex_environment(self.folder / name, model) | LAPTOP_SETTINGS)
            laptop.sign_in(self.url, self.api.token)
            self.laptops.append(laptop)
            self.daemons.append(laptop.start("daemon"))
            self.wait(lambda: len(self.list("/machines")) == len(self.laptops), "a machine")
        self.machines = sorted(self.list("/machines"), key=lambda machine: machine.id)

    def behind_balancer(self, *urls):
        """An address for these servers, whose connections the storm cuts."""
        ports = [urlsplit(url).port for url in urls]
        self._balancers.append(balancer := self.stack.enter_context(Balancer(ports)))
        return balancer.url

    # Setting a load up

    def invite(self, handle):
        """The API as a new person."""
        joining = {"code": self.api.post("/invites").code, "password": "correct horse battery"}
        return Api(self, Api(self).post("/join", handle=handle, **joining).token)

    def hire(self, handle, script, laptop):
        """A new agent on the laptop of that number, with a project of its own."""
        place = {"machine_id": self.machines[laptop].id, "engine": "codex"}
        return self.direct(self.api.post("/agents", handle=handle, **place), script)

    def direct(self, agent, script):
        """Have `script` answer each of an agent's requests to the model."""
        self._scripts[agent.handle] = script
        return self.api.patch(f"/agents/{agent.id}", instructions=f"Follow script {agent.handle}.")

    def _answer(self, request):
        return self._scripts[re.search(r"Follow script (\w+)", request.text)[1]](request)

    def channel(self, name, *agents):
        channel = self.api.post("/channels", name=name)
        for agent in agents:
            self.api.post(f"/conversations/{channel.id}/members", member_id=agent.id)
        return channel

    # The faults

    def faults(self):
        kinds = [self.kill_server, self.kill_daemon, self.cut_connections]
        return [*kinds, self.restart_postgres] if self.cluster else kinds

    def kill_server(self, chance):
        number = chance.randrange(len(self.hosts))
        self.servers[number].kill()
        self.servers[number] = self.hosts[number].serve()

    def kill_daemon(self, chance):
        chance.choice(self.daemons).kill()

    def cut_connections(self, _):
        for balancer in self._balancers:
            balancer.cut()

    def restart_postgres(self, _):
        self.cluster.crash()
        self.cluster.start()

    def revive(self):
        """As a service manager does."""
        for number, daemon in enumerate(self.daemons):
            if not daemon.running:
                self.daemons[number] = self.laptops[number].start("daemon")

    def check_nothing_is_left(self):
        """No engine, check or git still works on a laptop, and no run's folder is there."""
        for laptop in self.laptops:
            self.wait(lambda laptop=laptop: not processes_below(laptop.folder), "processes to end")
            until(lambda laptop=laptop: not any(laptop.home.runs.glob("*")), "their folders to go")

    # Asking in spite of the faults

    def wait(self, predicate, what):
        def holds():
            if self.over.is_set():
                raise Abandoned
            return predicate()

        return until(holds, what, PATIENCE_SECONDS)

    def insist(self, call, *arguments, **fields):
        """Repeat a request until it is answered, though an earlier try may have had its effect."""

        def tried():
            try:
                return [call(*arguments, **fields)]
            except httpx.TransportError:
                return None
            except Refusal as refusal:
                if refusal.status != 503:
                    raise
                return None

        return self.wait(tried, "an answer")[0]

    def get(self, path, **query):
        return self.insist(self.api.get, path, **query)

    def list(self, path, **query):
        return self.get(path, **query)["items"]

    def post(self, path, **body):
        return self.insist(self.api.post, path, **body)

    def send(self, conversation_id, text):
        """The text is also its key, so it is sent once however often it is tried."""
        return self.post(f"/conversations/{conversation_id}/messages", text=text, client_id=text)

    def everything(self, path, key, step, **query):
        """All pages of a list. The last item's `key` is the next page's `step`."""
        found = []
        while True:
            page = self.get(path, limit=200, **query)
            found += page["items"]
            if not page.has_more:
                return found
            query[step] = found[-1][key]

    def messages(self, conversation_id, after=0):
        path = f"/conversations/{conversation_id}/messages"
        return self.everything(path, "seq", "after", after=after)

    def runs(self, **query):
        """Newest first."""
        return self.everything("/runs", "id", "before", **query)

    def count_completed(self, **query):
        """It is asked often, and so reads only the newest page and remembers the rest."""
        known = self._completed[str(query)]
        newest = self.list("/runs", limit=200, **query)
        known |= {run.id for run in newest if run.state == "completed"}
        return len(known)


def processes_below(folder):
    """Those that work in a folder at any depth, even in one that has been removed."""
    found = psutil.process_iter(["cwd", "cmdline"])
    return [each.info for each in found if (each.info["cwd"] or "").startswith(f"{folder}/")]
