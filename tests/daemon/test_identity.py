"""Which machine a home is, against real servers."""

import shutil
import stat

import pytest

from ally.client import Client
from ally.daemon.machine.identity import readmit, register
from ally.protocol.base import Empty, Page
from ally.protocol.machines import Machine
from ally.protocol.members import Joining, Link, Login, SignedIn
from tests.kit.server import Server

pytestmark = pytest.mark.slow


def machines(client):
    return client.request("GET", "/machines", returns=Page[Machine]).items


def test_a_home_is_one_machine_for_each_person_and_workspace(served, home, monkeypatch):
    work, club = served("work"), served("club")
    invite = work.client().request("POST", "/invites", Empty(), returns=Link)
    with Client(work.url) as stranger:
        body = Joining(code=invite.code, handle="omar", password="correct horse")
        omar = Login(
            url=work.url, token=stranger.request("POST", "/join", body, returns=SignedIn).token
        )
    monkeypatch.setenv("ALLY_MACHINE_NAME", "Lin's laptop")

    first = [register(home, login) for login in (work.login, omar, club.login)]
    again = [register(home, login) for login in (work.login, omar, club.login)]

    assert again == first
    assert len({identity.machine_id for identity in first}) == 3
    assert [(m.id, m.name) for m in machines(work.client())] == [
        (first[0].machine_id, "Lin's laptop")
    ]
    assert stat.S_IMODE((home.daemon / "identity.json").stat().st_mode) == 0o600


def test_a_machine_outlasts_a_move_of_its_server_and_a_revoked_token(install, served, home):
    old = install("old")
    with Server(old.home.path):
        first = register(home, old.login)
    shutil.copytree(old.home.path, install("new").home.path)
    new = served("new")

    moved = register(home, new.login)
    assert (moved.machine_id, moved.token) == (first.machine_id, first.token)

    new.client().request("DELETE", f"/machines/{first.machine_id}/token")
    assert register(home, new.login).token == first.token
    assert [machine.revoked for machine in machines(new.client())] == [True]

    assert readmit(home, new.client()).id == first.machine_id
    assert readmit(home, new.client()) is None
    renewed = register(home, new.login)
    assert (renewed.machine_id, renewed.token != first.token) == (first.machine_id, True)
    assert [machine.revoked for machine in machines(new.client())] == [False]
