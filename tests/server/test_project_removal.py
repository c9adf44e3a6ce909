"""Removing a project, and bringing it back."""

import pytest

from tests.kit.api import refused
from tests.kit.branches import branch_of, commit, stands
from tests.server.test_schedules import schedule

pytestmark = pytest.mark.extra("postgres")


def listed(person):
    return [project.id for project in person.list("/projects")]


def is_active(person, agent):
    return person.get(f"/agents/{agent.id}").active


@pytest.mark.store_matters
def test_a_project_goes_with_its_agents_and_comes_back_with_them(team, scout, worker):
    lin, path = team.lin, f"/projects/{scout.project_id}"
    retired = lin.add_agent("retired", project_id=scout.project_id)
    lin.post(f"/members/{retired.id}/deactivate")
    daily = schedule(lin, scout)
    lin.post("/reports", project_id=scout.project_id)
    working = lin.wake("#general", "@scout go")
    with refused("not_found"):
        team.omar.delete(path)
    with refused("project_busy"):
        lin.delete(path)
    working.finish("Went.")

    for _ in range(2):
        lin.delete(path)

    assert listed(lin) == [worker.project_id]
    assert [each.project.id for each in lin.list("/overview")] == [worker.project_id]
    assert not is_active(lin, scout)
    assert lin.get(f"/schedules/{daily.id}").next_run_at is None
    assert lin.list("/reports") == []
    assert "Went." in lin.texts("#general")
    with refused("not_found"):
        lin.add_agent("late", project_id=scout.project_id)
    for person, machine in [(team.omar, lin.machine), (lin, team.omar.machine)]:
        with refused("not_found"):
            person.post(f"{path}/restore", machine_id=machine.id)

    lin.post(f"{path}/restore", machine_id=lin.machine.id)

    assert scout.project_id in listed(lin)
    assert not is_active(lin, retired)
    assert lin.wake("#general", "@scout again").start.workdir.project_id == scout.project_id


def test_unmerged_work_is_named_and_can_only_be_left_on_purpose(team, scout):
    lin, path = team.lin, f"/projects/{scout.project_id}"
    lin.machine.has_repository(scout)
    task = lin.task("#general", "Ship", assignee=scout)
    commit(lin.machine.next_attempt(), 1, "a.py")
    lin.machine.disconnect()

    with refused("unmerged_work") as caught:
        lin.delete(path)
    assert branch_of(lin, task).name in caught.value.message
    assert is_active(lin, scout)

    lin.delete(f"{path}?leave_unmerged=true")
    assert listed(lin) == []
    assert stands(lin, task)[1] == "unmerged"

    lin.post(f"/members/{scout.id}/reactivate")
    assert listed(lin) == [scout.project_id]
