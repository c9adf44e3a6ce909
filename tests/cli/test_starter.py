"""What the first `ally up` sets up, when that start is not a simple one."""

import itertools
from uuid import uuid4

import pytest

from ally.cli.starter import set_up_starter
from ally.client import Client
from ally.daemon.machine.identity import register
from ally.daemon.projects.registry import registered_folders
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.machines import Project
from ally.protocol.members import Link, LinkSignIn, Login, Member, NewWorkspace, SignedIn
from tests.journeys.steps import general, invite

pytestmark = pytest.mark.slow


class Interrupted(Client):
    """Its process ends just after the server has applied a number of writes."""

    def __init__(self, login, writes):
        super().__init__(login.url, login.token)
        self.writes = writes

    def request(self, method, *arguments, **options):
        answer = super().request(method, *arguments, **options)
        self.writes -= method != "GET"
        if not self.writes:
            raise KeyboardInterrupt
        return answer


def new_workspace(admin):
    link = admin.request("POST", "/workspaces", NewWorkspace(name=uuid4().hex), returns=Link)
    signed_in = admin.request("POST", "/sign-in/link", LinkSignIn(code=link.code), returns=SignedIn)
    return Login(url=admin.url, token=signed_in.token)


def projects(client):
    return client.request("GET", "/projects", returns=Page[Project]).items


def test_a_start_that_is_cut_short_anywhere_is_finished_by_the_next(served, tmp_path, monkeypatch):
    server = served()
    (tmp_path / "opencode").touch(mode=0o700)  # The only engine that is installed.
    monkeypatch.setenv("PATH", str(tmp_path))

    for writes in itertools.count(1):
        home, login = Home(tmp_path / str(writes)), new_workspace(server.client())
        machine_id = register(home, login).machine_id
        try:
            with Interrupted(login, writes) as client:
                set_up_starter(client, home, machine_id)
            break
        except KeyboardInterrupt:
            pass

        with Client(login.url, login.token) as client:
            set_up_starter(client, home, machine_id)
            (project,), (agent,) = projects(client), client.agents()
            path = f"/conversations/{general(client).id}/members"
            members = client.request("GET", path, returns=Page[Member]).items
        assert (agent.handle, agent.visibility, agent.project_id) == ("ally", "private", project.id)
        assert agent.engine == "opencode"
        assert agent.id in [member.id for member in members]
        files = sorted(path.name for path in registered_folders(home)[project.id].iterdir())
        assert files == [
            ".ally",
            "AGENTS.md",
            "README.md",
            "ally.toml",
            "hello.py",
            "knowledge",
            "memory",
        ]

    assert writes == 4


def test_a_workspace_that_has_an_ally_already_is_left_alone(served):
    server = served()
    admin = server.client()
    invite(admin, "Ally")

    set_up_starter(admin, server.home, register(server.home, server.login).machine_id)

    assert (admin.agents(), projects(admin)) == ([], [])
