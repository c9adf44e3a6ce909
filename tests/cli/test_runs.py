"""The commands that wait for a run, against a real server. The test plays the daemon."""

import pytest

from ally.cli import main
from ally.cli.asking.follower import RunFollower
from ally.daemon.projects.registry import remember_project
from ally.home import Home
from ally.protocol.link.updates import Steered


@pytest.fixture
def ally(lins_terminal):
    return lambda *arguments: lins_terminal.invoke(main, arguments, catch_exceptions=False)


def test_ctrl_c_cancels_the_turn_that_the_message_was_steered_into(team, ally, monkeypatch):
    lin = team.lin
    live = lin.wake(lin.dm(team.scout), "write the report")
    live.begin()

    def steer_and_interrupt(watch):
        lin.post(f"/runs/{lin.list('/runs')[0].id}/steer")
        live.report(Steered(key=lin.machine.expect("steer").key, taken=True))
        raise KeyboardInterrupt

    monkeypatch.setattr(RunFollower, "until_ended", steer_and_interrupt)

    assert ally("ask", "--agent=scout", "in Chinese").exit_code == 130
    assert lin.run(live).state == "cancelled"


def test_a_digest_needs_only_one_of_the_projects_agents_online(team, ally, tmp_path, monkeypatch):
    lin, scout = team.lin, team.scout
    lin.machine.connect()
    clerk = lin.add_agent("clerk", project_id=scout.project_id)
    remember_project(Home(tmp_path), scout.project_id, tmp_path)

    def finish(client, run):
        lin.machine.next_attempt().finish()
        return client.run(run.id)

    monkeypatch.setattr("ally.cli.memory._until_ended", finish)

    lin.patch(f"/agents/{scout.id}", stopped=True)
    assert "up to date" in ally("memory", "digest", f"--project={tmp_path}").stderr
    lin.patch(f"/agents/{clerk.id}", stopped=True)
    assert "@scout is offline" in ally("memory", "digest", f"--project={tmp_path}").stderr
