"""Ally's client for a forge, called as from a plain test."""

import asyncio

import pytest

from ally.daemon.core.clock import Clock
from ally.daemon.forges.connect import connect, forge_client
from ally.daemon.forges.interface import ForgeFailed, Repository
from ally.protocol.forges import ForgeKind
from tests.kit.waiting import until


class TurnedClock(Clock):
    ahead = 0

    def elapsed(self):
        return super().elapsed() + self.ahead


class Clients:
    def __init__(self, monkeypatch):
        self.clock = TurnedClock()
        self._monkeypatch = monkeypatch
        self._runner = asyncio.Runner()
        self._http = None

    def __call__(self, forge, name=None):
        for variable, value in forge.environment.items():
            self._monkeypatch.setenv(variable, value)
        return self.to(forge.kind, forge.url, name or forge.name)

    def to(self, kind, url, name, http=None):
        self._http = self._http or forge_client()
        repository = Repository(ForgeKind(kind), url, name)
        return Client(connect(repository, http or self._http, self.clock), self._runner)

    def close(self):
        if self._http:
            self._runner.run(self._http.aclose())
        self._runner.close()


class Client:
    def __init__(self, forge, runner):
        self.forge = forge
        self._runner = runner

    def __getattr__(self, name):
        return lambda *arguments: self._runner.run(getattr(self.forge, name)(*arguments))

    def pull(self, number):
        (pull,) = self.read_pulls([number])
        return pull


def merge_when_ready(client, number, head):
    """Gitea looks for conflicts anew some time after a push, and puts off any merge meanwhile."""

    def merges():
        try:
            client.merge(number, head)
        except ForgeFailed as failed:
            if "try again later" in str(failed):
                return False
            raise
        return True

    until(lambda: client.pull(number).conflicts is False, "the forge to look for conflicts")
    until(merges, "the forge to take a merge")


def failure(call, *arguments):
    with pytest.raises(ForgeFailed) as raised:
        call(*arguments)
    return raised.value


@pytest.fixture
def client_of(monkeypatch, tmp_path):
    """`client_of(forge)`, with none of this machine's logins, and with `tmp_path` as PATH."""
    for name in ("GH", "GITHUB", "GH_ENTERPRISE", "GITHUB_ENTERPRISE", "GITEA"):
        monkeypatch.delenv(f"{name}_TOKEN", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    clients = Clients(monkeypatch)
    yield clients
    clients.close()
