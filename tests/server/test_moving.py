"""An agent moves to another machine or project, and what it was doing goes on there."""

import pytest

from tests.kit.api import refused
from tests.kit.branches import commit, sha, snapshot, uploading
from tests.kit.machine import Machine

pytestmark = pytest.mark.extra("postgres")

REPOSITORY = "a" * 40


@pytest.fixture
def desk(team):
    """Lin's second machine, with a clone of the same repository."""
    desk = Machine(team.lin, "desk").connect()
    team.closing.append(desk.disconnect)
    desk.clone = team.lin.post("/projects", machine_id=desk.id, name="shop", repository=REPOSITORY)
    return desk


@pytest.fixture
def scout(team):
    scout = team.lin.add_agent("scout")
    team.lin.machine.has_repository(scout, repository=REPOSITORY)
    return scout


@pytest.fixture
def task(team, scout):
    task = team.lin.task("#general", "Fix", assignee=scout)
    working = team.lin.machine.next_attempt()
    working.call("request_review")
    commit(working, 1, "a.py")
    return task


def move(person, agent, desk, **fields):
    place = {"machine_id": desk.id, "project_id": desk.clone.id}
    return person.post(f"/agents/{agent.id}/move", **place | fields)


@pytest.mark.store_matters
def test_what_waits_is_answered_in_the_new_place_from_a_summary(team, scout, desk):
    lin = team.lin
    first = lin.wake("#general", "@scout my cat is Biscuit")
    first.begin()
    first.finish("A fine name.")
    [session] = lin.get(f"/agents/{scout.id}/sessions", terminal=False)["items"]
    lin.machine.go_offline()
    lin.send("#general", "@scout what is it called?")

    moved = move(lin, scout, desk)

    assert (moved.id, moved.handle, moved.machine_name) == (scout.id, "scout", "desk")
    start = desk.next_attempt().start
    assert (start.workdir.project_id, start.engine_session_id) == (desk.clone.id, None)
    assert "Biscuit" in start.prompt
    assert lin.get(f"/sessions/{session.id}/handover").machine_id == lin.machine.id


def test_only_its_owner_moves_it_and_only_to_a_place_of_theirs(team, scout, desk):
    with refused("owner_only"):
        team.omar.post(f"/agents/{scout.id}/move", machine_id=team.omar.machine.id)
    with refused("not_found"):
        team.lin.post(f"/agents/{scout.id}/move", machine_id=team.omar.machine.id)
    with refused("not_found"):
        move(team.lin, scout, desk, project_id=scout.project_id)
    team.lin.delete(f"/projects/{desk.clone.id}")
    with refused("not_found"):
        move(team.lin, scout, desk)

    moved = move(team.lin, scout, desk, project_id=None)

    [project] = [each for each in team.lin.list("/projects") if each.id == moved.project_id]
    assert (project.machine_id, project.managed) == (desk.id, True)


def test_a_run_under_way_holds_up_the_move_until_its_machine_is_lost(team, scout, desk):
    lin = team.lin
    working = lin.wake("#general", "@scout count the cups")
    with refused("agent_at_work"):
        move(lin, scout, desk, confirm=True)
    lin.machine.go_offline()
    with refused("agent_at_work"):
        move(lin, scout, desk)

    desk.go_offline()
    team.server.advance(200)
    move(lin, scout, desk)

    again = desk.connect().next_attempt()
    assert again.start.run_id == working.start.run_id
    lin.machine.connect(running=[working])
    assert working.finish("too late").refused
    again.finish("twelve")
    assert lin.texts("#general")[-1] == "twelve"


def test_a_run_that_timed_out_cannot_go_on_in_the_place_that_it_left(team, scout, desk):
    working = team.lin.wake("#general", "@scout count the cups")
    working.begin()
    working.fail("timed_out")

    move(team.lin, scout, desk)

    with refused("cannot_continue"):
        team.lin.post(f"/runs/{working.start.run_id}/continue")


@pytest.mark.store_matters
def test_unmerged_commits_follow_to_a_clone(team, scout, desk, task):
    lin, laptop = team.lin, team.lin.machine
    move(lin, scout, desk)
    laptop.do_chore("prepare_branch", uploading(laptop, 1, "a.py"))
    laptop.go_offline()

    origin = desk.do_chore("prepare_branch", snapshot(1, "a.py")).branch.origin

    assert origin.head == sha(1)
    assert desk.api.raw("GET", f"/link/bundles/{origin.branch_id}").text == "bundle 1"
    assert lin.list(f"/tasks/{task.id}/branches")[0].machine_name == "desk"
    lin.send(task, "@scout one more thing")
    assert desk.next_attempt().start.workdir.project_id == desk.clone.id


def test_work_on_a_lost_machine_stays_there_once_that_is_confirmed(team, scout, desk, task):
    lin = team.lin
    lin.machine.go_offline()
    with refused("work_stays_behind"):
        move(lin, scout, desk)
    assert lin.get(f"/agents/{scout.id}").machine_name == "laptop"

    move(lin, scout, desk, confirm=True)
    lin.send(task, "@scout do it again")

    commit(desk.next_attempt(), 2, "b.py")
    branches = lin.list(f"/tasks/{task.id}/branches")
    assert {each.machine_name: each.head for each in branches} == {"laptop": sha(1), "desk": sha(2)}
    assert not any(each.superseded_by for each in branches)


def test_work_does_not_follow_to_another_repository_unannounced(team, scout, desk, task):
    with refused("work_stays_behind"):
        move(team.lin, scout, desk, project_id=None)

    assert len(team.lin.list("/projects")) == 2
