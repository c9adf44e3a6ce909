"""A team on whichever `server` a test's folder provides."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from ally.cli import main
from tests.kit.team import Team


@pytest.fixture
def team(server):
    with closing(Team(server)) as team:
        yield team


@pytest.fixture
def lins_terminal(team, tmp_path):
    """Runs `ally` signed in as Lin, with `tmp_path` for its home."""
    runner = CliRunner(env={"ALLY_HOME": str(tmp_path)})
    assert runner.invoke(main, ["login", team.server.url, "--token", team.lin.token]).exit_code == 0
    return runner
