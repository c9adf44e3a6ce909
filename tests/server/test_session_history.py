"""A session gets its own history, and what is said while it is current."""

import pytest

from tests.kit.api import refused

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


@pytest.fixture
def lin(team):
    return team.lin


def turn(lin, word, where="#general", **route):
    attempt = lin.wake(where, f"@scout {word}", **route)
    attempt.session = attempt.begin()
    attempt.finish(f"{word} noted")
    return attempt


def fork(lin, command="/fork"):
    lin.machine.serving(lambda: lin.command("#general", command), {"engine_session_id": "copy"})


def test_a_resumed_session_gets_what_was_said_while_it_was_current_and_no_more(team, lin):
    turn(lin, "APPLE")
    lin.send("#general", "before leaving")
    lin.command("#general", "/new")
    turn(lin, "BANANA")
    lin.send("#general", "while away")
    team.omar.send("#general", "a bystander")
    lin.command("#general", "/resume 1")
    lin.send("#general", "after returning")

    resumed = turn(lin, "CHERRY")
    lin.command("#general", "/resume 2")

    assert resumed.texts == ["before leaving", "after returning", "@scout CHERRY"]
    assert "Withheld" not in resumed.prompt
    assert turn(lin, "DAMSON").texts == ["while away", "@scout DAMSON"]


def test_switching_to_and_fro_in_silence_hides_nothing(lin):
    turn(lin, "APPLE")
    for command in ("/new Other", "/resume 1", "/resume 1", "/resume 2", "/resume 1"):
        lin.command("#general", command)
    lin.send("#general", "a remark")

    assert turn(lin, "BANANA").texts == ["a remark", "@scout BANANA"]


def test_a_fork_gets_nothing_from_the_sessions_since_its_source(lin):
    turn(lin, "APPLE")
    for word in ("BANANA", "CHERRY"):
        lin.command("#general", "/new")
        turn(lin, word)

    fork(lin, "/fork 1")

    assert turn(lin, "DAMSON").texts == ["@scout DAMSON"]


def test_an_archived_experiment_does_not_return_to_its_original(lin):
    turn(lin, "APPLE")
    fork(lin)
    turn(lin, "BANANA")
    lin.machine.serving(lambda: lin.command("#general", "/archive"))
    lin.command("#general", "/resume 1")

    assert turn(lin, "CHERRY").texts == ["@scout CHERRY"]


def test_a_reply_that_comes_after_a_switch_stays_in_its_own_session(lin):
    working = lin.wake("#general", "@scout APPLE")
    lin.command("#general", "/new")
    working.finish("APPLE noted")
    working = lin.wake("#general", "@scout BANANA")
    lin.command("#general", "/resume 1")
    working.finish("BANANA noted")

    assert working.texts == ["@scout BANANA"]
    assert turn(lin, "CHERRY").texts == ["@scout CHERRY"]


def test_a_request_that_waits_goes_to_the_session_and_mode_that_it_was_made_in(lin):
    lin.command("#general", "/mode planner")
    working = lin.wake("#general", "@scout APPLE")
    session = working.begin()
    lin.send("#general", "@scout more APPLE")
    lin.command("#general", "/new")
    lin.send("#general", "@scout BANANA")
    working.finish()

    waited = lin.machine.next_attempt()
    waited.finish()
    fresh = lin.machine.next_attempt()

    assert waited.texts == ["@scout more APPLE"]
    assert (waited.start.engine_session_id, waited.start.permission) == (session, "read_only")
    assert fresh.texts == ["@scout BANANA"]
    assert (fresh.start.engine_session_id, fresh.start.permission) == (None, "ask")


def test_a_first_request_that_waits_for_its_machine_stays_out_of_a_new_session(lin):
    lin.send("#general", "@scout APPLE")
    assert "Session 2" in lin.command("#general", "/new").text
    lin.send("#general", "@scout BANANA")

    first = lin.machine.next_attempt()
    first.finish()
    second = lin.machine.next_attempt()

    assert first.texts == ["@scout APPLE"]
    assert (second.start.engine_session_id, second.texts) == (None, ["@scout BANANA"])


def test_an_interrupted_run_goes_on_in_its_own_session(lin):
    working = lin.wake("#general", "@scout APPLE")
    session = working.begin()
    lin.command("#general", "/new")

    working.interrupt("crash")

    assert lin.machine.next_attempt().start.engine_session_id == session


def test_a_request_is_not_steered_into_another_sessions_turn(lin):
    lin.wake("#general", "@scout APPLE").begin()
    lin.send("#general", "@scout more APPLE")
    lin.command("#general", "/new")
    lin.send("#general", "@scout BANANA")
    other, own, _ = lin.list("/runs")

    with refused("cannot_steer"):
        lin.post(f"/runs/{other.id}/steer")
    lin.post(f"/runs/{own.id}/steer")

    assert "BANANA" not in lin.machine.expect("steer").prompt


@pytest.mark.store_matters
def test_a_session_is_not_archived_or_moved_while_a_request_waits_for_it(lin, scout):
    session = lin.post(f"{lin.path('#general')}/sessions", agent_id=scout.id)
    lin.send("#general", "@scout APPLE")

    with refused("session_running"):
        lin.command("#general", "/archive")
    with refused("session_running"):
        lin.post(f"/sessions/{session.id}/resume", conversation_id=lin.dm(scout).id, confirm=True)

    lin.command("#general", "/stop")
    assert "archived" in lin.command("#general", "/archive").text


def test_a_session_that_is_moved_away_leaves_nothing_to_the_next_one(lin, scout):
    turn(lin, "APPLE")
    lin.command(lin.dm(scout), "/resume 1 confirm")

    assert turn(lin, "BANANA").texts == ["@scout BANANA"]


@pytest.mark.parametrize("change", [{"engine": "opencode"}, {"visibility": "private"}])
def test_a_session_that_stands_in_for_another_recaps_only_that_ones_history(lin, scout, change):
    lin.patch(f"/agents/{scout.id}", visibility="public")
    turn(lin, "APPLE")
    lin.command("#general", "/new")
    turn(lin, "BANANA")
    lin.command("#general", "/resume 1")
    lin.patch(f"/agents/{scout.id}", **change)

    assert turn(lin, "CHERRY").texts == ["@scout APPLE", "APPLE noted", "@scout CHERRY"]


def test_a_session_that_was_stood_in_for_gets_nothing_of_the_stand_ins(lin, scout):
    turn(lin, "APPLE")
    lin.patch(f"/agents/{scout.id}", engine="opencode")
    turn(lin, "BANANA")
    lin.patch(f"/agents/{scout.id}", engine="codex")
    lin.command("#general", "/resume 1")

    assert turn(lin, "CHERRY").texts == ["@scout CHERRY"]


def test_work_in_a_tasks_workdir_follows_the_session_that_is_resumed(lin, scout):
    lin.machine.has_repository(scout)
    task = lin.task("#general", "Fix")
    turn(lin, "APPLE")
    lin.command("#general", "/new")
    turn(lin, "BANANA", task_id=task.id)
    lin.command("#general", "/resume 1")

    resumed = turn(lin, "CHERRY", task_id=task.id)

    assert resumed.start.engine_session_id is None
    assert resumed.texts == ["@scout APPLE", "APPLE noted", "@scout CHERRY"]


def test_a_reaction_reaches_only_the_session_that_wrote_the_message(lin):
    turn(lin, "APPLE")
    reply = lin.messages("#general")[-1]
    lin.command("#general", "/new")
    lin.put(f"/messages/{reply.id}/reactions/👍")

    assert "reacted" not in turn(lin, "BANANA").prompt
    lin.command("#general", "/resume 1")
    assert f"reacted 👍 to your seq {reply.seq}" in turn(lin, "CHERRY").prompt
