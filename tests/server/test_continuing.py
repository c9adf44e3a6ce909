"""Continuing a run that has run out of time."""

import pytest

from tests.kit.api import refused

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


def test_a_run_that_ran_out_of_time_is_continued_once_by_its_people(team):
    attempt = team.lin.wake("#general", "@scout deploy")
    path, session = f"/runs/{attempt.run_id}/continue", attempt.begin()
    with refused("not_timed_out"):
        team.lin.post(path)
    attempt.fail("timed_out")
    team.lin.command("#general", "/new")
    with refused("not_yours"):
        team.omar.post(path)

    assert team.lin.post(path).state == "queued"

    again = team.lin.machine.next_attempt()
    assert (again.start.engine_session_id, again.texts) == (session, ["@scout deploy"])
    assert team.lin.inbox() == []
    with refused("not_timed_out"):
        team.lin.post(path)


def test_continuing_takes_the_stall_off_its_task_unless_that_was_given_away(team, scout):
    team.lin.machine.has_repository(scout)
    task = team.lin.task("#general", assignee=scout)
    attempt = team.lin.machine.next_attempt()
    attempt.fail("timed_out")
    assert team.lin.reload(task).stalled
    team.lin.post(f"/runs/{attempt.run_id}/continue")
    again = team.lin.machine.next_attempt()
    assert not team.lin.reload(task).stalled

    again.fail("timed_out")
    team.lin.change(task, assignee_id=team.lin.id)

    with refused("cannot_continue"):
        team.lin.post(f"/runs/{attempt.run_id}/continue")


def test_a_guest_who_was_let_in_once_cannot_continue(team, scout):
    asked = team.omar.send("#general", "@scout deploy")
    run = team.lin.post(f"/messages/{asked.id}/wakes", agent_id=scout.id)
    team.lin.machine.next_attempt().fail("timed_out")

    with refused("owner_only"):
        team.omar.post(f"/runs/{run.id}/continue")
    assert team.lin.post(f"/runs/{run.id}/continue").state == "queued"
