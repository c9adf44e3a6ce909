"""`get_report`: what an agent is told of the day's work, by who reads its run."""

import json

import pytest

from ally.server.integrations.tools.catalogue import TOOLS

pytestmark = pytest.mark.extra("postgres")

NO_WORK = {"records": [], "problems": []}


def report(attempt, terminal=NO_WORK, **failure):
    return attempt.machine.serving(lambda: attempt.call("get_report"), terminal, **failure)


def test_the_tool_costs_each_request_little():
    tool = TOOLS["get_report"]
    assert len(tool.description) + len(json.dumps(tool.schema)) < 260


@pytest.mark.store_matters
def test_in_the_owners_dm_it_covers_the_project_from_midnight(team, scout):
    lin = team.lin
    lin.wake("#general", "@scout look").finish("Yesterday's news.")
    team.server.clock.advance(24 * 3600)
    lin.machine.go_offline()
    lin.change(lin.task("#general", "Fix the login"), status="done")
    lin.wake("#general", "@scout count").finish("There are nine.")
    lin.task("#general", "Mend the till", assignee=scout)
    lin.machine.next_attempt().finish("[silent]")

    told = report(lin.wake(lin.dm(scout), "summarise today's work"))

    assert "There are nine." in told
    assert "Mend the till" in told
    assert "Yesterday" not in told
    assert "Fix the login" not in told  # No agent of the project had it.
    assert (lin.machine.asked.owner, lin.machine.asked.since[11:19]) == ("lin", "00:00:00")


def test_a_finished_task_says_what_it_delivered(team, scout):
    task = team.lin.task("#general", "Prices", assignee=scout)
    attempt = team.lin.machine.next_attempt()
    attempt.call("request_review", text="Biscuits cost 1.60 now.")
    attempt.finish("[silent]")
    team.lin.change(task, status="done")

    told = report(team.lin.wake(team.lin.dm(scout), "what got done?"))

    assert '"delivered": "Biscuits cost 1.60 now."' in told


def test_where_others_read_it_covers_that_channel_and_asks_for_no_terminal_work(team, scout):
    lin, omar = team.lin, team.omar
    lin.wake(lin.dm(scout), "plan my leaving").finish("A private plan.")
    lin.wake("#general", "@scout count").finish("There are nine.")
    omar.change(omar.task("#general", "A bystander's words"), status="in_progress")

    told = lin.wake("#general", "@scout summarise").call("get_report")

    assert "There are nine." in told
    assert "(withheld)" in told
    assert "bystander" not in told
    assert "private plan" not in told
    assert "This leaves out" in told
    lin.machine.heartbeat()
    assert not lin.machine.has_unread("errand")


def test_terminal_work_is_withheld_where_memory_is(team, scout):
    team.lin.patch(f"/agents/{scout.id}", memory_reach="owner_dm")

    told = team.lin.wake("#general", "@scout summarise").call("get_report")

    [found, limits] = told.split("\n\n")
    assert found == "There is nothing to report."
    assert "such as work in DMs" in limits


def test_terminal_work_that_cannot_be_read_is_said_to_be_missing(team, scout):
    attempt = team.lin.wake(team.lin.dm(scout), "summarise")

    told = report(attempt, code="timed_out", message="It took too long.")

    assert told == "Terminal sessions could not be read. It took too long."
