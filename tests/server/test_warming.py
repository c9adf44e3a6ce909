"""Which engines a machine is asked to start ahead: after a run, and while a person writes."""

import pytest

from tests.kit.api import refused

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]

SHARED = ("agent_id", "session_id", "engine", "workdir", "permission", "guest")


@pytest.fixture
def machine(team):
    return team.lin.machine.connect(warms_engines=True)


def types(person, where, text="", **draft):
    person.post(f"{person.path(where)}/typing", text=text, **draft)


def assert_is_for(warm, attempt):
    start = attempt.start
    assert {name: warm[name] for name in SHARED} == {name: start[name] for name in SHARED}
    assert warm.reads_memory == (start.memory and start.readable_homes is None)


def assert_none_asked_for(team, machine):
    """They are asked for in order, so one that comes later shows that none came before."""
    witness = team.lin.add_agent("witness")
    types(team.lin, "#general", "@witness")
    assert machine.expect("warm").agent_id == witness.id


@pytest.mark.store_matters
def test_typing_warms_the_engine_that_the_message_then_gets_and_stores_nothing(team, machine):
    position = team.lin.get("/workspace").position

    types(team.lin, "#general", "@scout could you")

    warm = machine.expect("warm")
    assert team.lin.get("/workspace").position == position
    assert team.lin.list(f"/agents/{team.scout.id}/sessions") == []
    assert "could you" not in str(warm)
    assert_is_for(warm, team.lin.wake("#general", "@scout could you look"))


def test_an_answer_warms_an_engine_for_the_follow_up(team, machine):
    dm = team.lin.dm(team.scout)
    team.lin.wake(dm, "one").finish()

    warm = machine.expect("warm")

    assert warm.reads_memory
    assert_is_for(warm, team.lin.wake(dm, "two"))


def test_a_run_that_fails_or_is_stopped_warms_none(team, machine):
    team.lin.wake("#general", "@scout one").fail("engine_error")
    stopped = team.lin.wake("#general", "@scout two")
    team.lin.post(f"/runs/{stopped.run_id}/cancel")
    stopped.finish()

    assert_none_asked_for(team, machine)


def test_a_guest_gets_an_engine_of_their_own_with_a_guests_rights(team, machine):
    shared = {"visibility": "public", "open_to": "members", "permission": "full"}
    team.lin.patch(f"/agents/{team.scout.id}", **shared)
    types(team.lin, "#general", "@scout")
    types(team.omar, "#general", "@scout")

    owners, guests = machine.expect("warm"), machine.expect("warm")

    assert owners.session_id != guests.session_id
    assert (owners.permission, guests.permission) == ("full", "ask")
    team.omar.send("#general", "@scout hello")
    assert_is_for(guests, machine.next_attempt())


def test_a_new_session_and_a_read_only_mode_are_foreseen(team, machine):
    dm = team.lin.dm(team.scout)
    team.lin.wake(dm, "one").finish()
    earlier = machine.expect("warm")
    team.lin.post(f"/conversations/{dm.id}/sessions", agent_id=team.scout.id, mode="planner")

    types(team.lin, dm)

    warm = machine.expect("warm")
    assert warm.session_id != earlier.session_id
    assert warm.permission == "read_only"
    assert_is_for(warm, team.lin.wake(dm, "two"))


def test_in_a_task_it_is_for_the_tasks_worktree(team, machine):
    machine.has_repository(team.scout)
    task = team.lin.task("#general", "Paint it", team.scout)
    machine.next_attempt().finish("Which colour?")
    machine.expect("warm")

    types(team.lin, task, "@scout")

    warm = machine.expect("warm")
    assert warm.workdir.provider == "worktree"
    assert_is_for(warm, team.lin.wake(task, "@scout blue"))


@pytest.mark.parametrize("text", ["no mention", "`@scout`", "@omar", "@all"])
def test_a_draft_that_would_start_no_run_by_itself_warms_none(team, machine, text):
    assert team.omar
    types(team.lin, "#general", text)

    assert_none_asked_for(team, machine)


def test_someone_who_may_not_wake_the_agent_starts_nothing_on_its_machine(team, machine):
    private = team.lin.channel("private", team.scout, private=True)

    types(team.omar, "#general", "@scout")
    with refused("not_found"):
        team.omar.post(f"/conversations/{private.id}/typing", text="@scout")

    assert_none_asked_for(team, machine)


def test_a_closed_tasks_worktree_gets_none(team, machine):
    machine.has_repository(team.scout)
    team.lin.task("#general", "Look at it", team.scout)
    attempt = machine.next_attempt()
    attempt.call("update_task", status="done", note="Nothing to change.")

    attempt.finish()

    assert_none_asked_for(team, machine)


def test_a_sealed_agent_gets_none(team, machine):
    team.lin.patch(f"/agents/{team.scout.id}", sealed=True)

    types(team.lin, "#general", "@scout")

    assert_none_asked_for(team, machine)


def test_a_paused_agent_gets_none(team, machine):
    team.lin.wake("#general", "@scout one").fail("key_refused")

    types(team.lin, "#general", "@scout")

    assert_none_asked_for(team, machine)


def test_a_machine_that_keeps_none_is_not_asked(team):
    team.lin.wake("#general", "@scout one").finish()
    types(team.lin, "#general", "@scout")

    team.lin.wake("#general", "@scout two").finish()

    assert not team.lin.machine.has_unread("warm")
