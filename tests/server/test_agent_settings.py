"""An agent's own instructions, and the model and the mode that a task chooses."""

import pytest

from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def shared(team):
    return team.lin.add_agent("shared", visibility="public", open_to="members", model="small")


def test_an_agent_is_given_its_own_instructions_and_no_others(team, scout, shared):
    team.lin.patch(f"/agents/{shared.id}", instructions="Answer in haiku.")

    team.omar.send("#general", "@shared hello")

    assert team.lin.machine.next_attempt().start.instructions.endswith("Answer in haiku.")
    assert "haiku" not in team.lin.wake("#general", "@scout hello").start.instructions


def test_a_review_has_the_instructions_in_its_prompt(team, shared):
    team.lin.patch(f"/agents/{shared.id}", instructions="Look at the tests first.")
    task = team.lin.task("#general", "Fix", assignee=team.lin)

    team.lin.post(f"/tasks/{task.id}/review-requests", reviewer_id=shared.id)

    assert "Look at the tests first." in team.lin.machine.next_attempt().prompt


def test_only_its_owner_and_maintainers_read_an_agents_instructions(team, shared):
    path, events = f"/agents/{shared.id}", team.mei.events()
    team.lin.patch(path, instructions="Secret", description="Helps", maintainer_ids=[team.omar.id])

    readers = (team.lin, team.omar, team.mei, team.lin.with_token("read"))

    assert [each.get(path).instructions for each in readers] == ["Secret", "Secret", None, None]
    assert team.mei.get(path).description == "Helps"
    assert "Secret" not in str(events.through("agent.updated"))
    with refused("bad_request"):
        team.lin.patch(path, instructions="x" * 8001)


@pytest.mark.store_matters
def test_a_task_chooses_the_model_and_mode_of_its_runs_alone(team, shared):
    lin = team.lin
    task = lin.task("#general", "Think", assignee=shared, model="large", mode="planner")

    attempt = lin.machine.next_attempt()
    assert (attempt.start.model, attempt.start.permission) == ("large", "read_only")
    attempt.finish()
    assert lin.wake("#general", "@shared hello").start.model == "small"

    changed = lin.change(task, mode=None)
    assert (changed.model, changed.mode) == ("large", None)
    assert lin.wake(task, "@shared go on").start.permission == "ask"
    assert lin.actions(task).count("model_chosen") == 2


def test_someone_whom_the_agent_does_not_trust_chooses_neither(team, shared):
    with refused("model_not_yours"):
        team.omar.task("#general", assignee=shared, model="large")
    waiting = team.omar.task("#general", model="large", mode="deep")

    assigned = team.lin.change(waiting, assignee_id=shared.id)

    assert (assigned.model, assigned.mode) == (None, None)
    assert team.lin.machine.next_attempt().start.model == "small"


def test_a_model_does_not_follow_a_task_to_another_engine(team, shared):
    other = team.lin.add_agent("other")
    team.lin.patch(f"/agents/{other.id}", engine="opencode")
    task = team.lin.task("#general", assignee=shared, model="large", mode="deep")

    passed_on = team.lin.change(task, assignee_id=other.id)

    assert (passed_on.model, passed_on.mode) == (None, "deep")


def test_ones_own_agent_that_is_mentioned_from_outside_can_be_added_and_run(team):
    lin, agent = team.lin, team.lin.add_agent("late", to=None)
    mine, omars = lin.send("#general", "@late look"), team.omar.send("#general", "@late no")
    assert lin.delivery(mine, agent).can_add_and_run
    assert not lin.delivery(omars, agent).can_add_and_run
    with refused("not_in_conversation"):
        lin.post(f"/messages/{mine.id}/wakes", agent_id=agent.id)

    lin.add("#general", agent)
    lin.post(f"/messages/{mine.id}/wakes", agent_id=agent.id)

    assert lin.machine.next_attempt().texts == ["@late look"]
    assert not lin.delivery(mine, agent).can_add_and_run
    with refused("nothing_held"):
        lin.post(f"/messages/{omars.id}/wakes", agent_id=agent.id)
