"""Every test that takes `team` or `team_with` runs on SQLite and on PostgreSQL."""

from contextlib import ExitStack, closing

import pytest
from argon2 import PasswordHasher

from tests.kit.postgres import Cluster
from tests.kit.server import Server
from tests.kit.team import Team


@pytest.fixture(
    scope="session", params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]
)
def new_database_url(request):
    if request.param == "sqlite":
        yield lambda: None
    else:
        with Cluster() as cluster:
            yield cluster.new_database


@pytest.fixture(scope="session", autouse=True)
def cheap_hashing():
    """Still Argon2. At full cost, it is the slowest step of most tests here."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ally.server.people.passwords._hasher", PasswordHasher(1, 8, 1))
        yield


@pytest.fixture(scope="session")
def server(new_database_url, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home"), database_url=new_database_url()) as server:
        yield server


@pytest.fixture
def other_team(server):
    with closing(Team(server)) as team:
        yield team


@pytest.fixture
def team_with(new_database_url, tmp_path):
    """A team on a server of its own, to restart or to give other settings."""
    with ExitStack() as stack:

        def start(**settings):
            server = stack.enter_context(
                Server(tmp_path, database_url=new_database_url(), **settings)
            )
            return stack.enter_context(closing(Team(server)))

        yield start


@pytest.fixture
def scout(team):
    """For the tests that mention @scout without otherwise touching it."""
    return team.scout


@pytest.fixture
def worker(team):
    return team.lin.add_agent("worker")


@pytest.fixture
def root(team, scout):
    """A task that @scout plans. Its first run has ended, with a person's subtask under way."""
    task = team.lin.task(team.lin.thread(team.lin.send("#general", "root")), "Root", assignee=scout)
    team.lin.task(task, "Lin's part", assignee=team.lin)
    team.lin.machine.next_attempt().finish("[silent]")
    return task


@pytest.fixture
def far(team, scout):
    """Omar's agent, open to Lin, in another clone of @scout's repository."""
    agent = team.omar.add_agent("far", visibility="public", open_to="members")
    team.lin.machine.has_repository(scout)
    team.omar.machine.has_repository(agent)
    return agent
