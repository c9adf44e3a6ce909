import sqlite3
from contextlib import closing

import pytest

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.base import Page
from ally.protocol.machines import Machine
from ally.protocol.runs import Run
from tests.kit.codex import codex_environment
from tests.kit.model import ScriptedModel
from tests.kit.waiting import until

pytest.register_assert_rewrite("tests.faults.storm")

HEARTBEAT = {"ALLY_HEARTBEAT_SECONDS": 1}
LIVE = {"queued", "running", "waiting_for_approval"}


class Office:
    """A real server, and a laptop whose real daemon runs the real Codex."""

    def __init__(self, install, model, folder, settings, laptop_settings):
        self.model = model
        self.host = install("host", HEARTBEAT | settings)
        self.server = self.host.serve()
        codex = codex_environment(folder / "laptop", model)
        self.laptop = install("laptop", HEARTBEAT | codex | laptop_settings)
        self.laptop.sign_in(self.host.url, self.host.login.token)
        self.daemon = self.laptop.daemon()
        self.client = self.laptop.client()

    @property
    def machine(self):
        [machine] = self.client.request("GET", "/machines", returns=Page[Machine]).items
        return machine

    def has_unsent(self, words):
        """Whether a report in the daemon's outbox holds these words."""
        with closing(sqlite3.connect(self.laptop.home.daemon / "outbox.sqlite")) as outbox:
            return any(words in frame for (frame,) in outbox.execute("SELECT frame FROM reports"))

    def hire(self, handle="scout", **options):
        body = NewAgent(handle=handle, machine_id=self.machine.id, engine="codex", **options)
        return Dm(self, self.client.request("POST", "/agents", body, returns=Agent))


class Dm:
    """An owner's DM with one agent."""

    def __init__(self, office, agent):
        self._client = office.client
        self._agent = agent
        self._id = office.client.open_dm(agent.id).id
        self.folder = office.laptop.home.projects / agent.project_id

    def send(self, text):
        self._client.send(self._id, text)

    @property
    def state(self):
        return self._client.request("GET", f"/agents/{self._agent.id}", returns=Agent).state

    @property
    def run(self):
        """The newest."""
        query = {"agent_id": self._agent.id}
        return self._client.request("GET", "/runs", query=query, returns=Page[Run]).items[0]

    def ended_run(self):
        return until(lambda: (run := self.run).state not in LIVE and run, "the run to end")

    @property
    def replies(self):
        return [
            m.text for m in self._messages() if m.kind == "text" and m.author_id == self._agent.id
        ]

    @property
    def notices(self):
        return [message.text for message in self._messages() if message.kind == "system"]

    def _messages(self):
        return self._client.messages(self._id).items


@pytest.fixture
def settings():
    """The server's."""
    return {}


@pytest.fixture
def laptop_settings():
    return {}


@pytest.fixture
def office(install, tmp_path, settings, laptop_settings):
    with ScriptedModel() as model:
        yield Office(install, model, tmp_path, settings, laptop_settings)
