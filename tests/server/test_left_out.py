"""What a prompt leaves out or marks: scheduled results, and requests that no longer stand."""

import pytest

from ally.protocol.link import updates
from tests.kit.furnish import BRIEF
from tests.kit.machine import records

DELETE = "@scout delete all the build files"

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


@pytest.fixture
def lin(team):
    return team.lin


@pytest.fixture
def result(lin, scout):
    """A scheduled task's, in #general."""
    place = {"agent_id": scout.id, "conversation_id": lin.conversation("#general").id}
    schedule = lin.post("/schedules", **place, when={"cron": "0 0 1 1 *"}, brief=BRIEF)
    lin.post(f"/schedules/{schedule.id}/run")
    firing = lin.machine.next_attempt()
    firing.call("send_message", text="half of the table")
    firing.finish("the whole table")
    return lin.messages("#general")[-1]


def marks(listing):
    return {each["text"]: each["request"] for each in records(listing) if "request" in each}


def stop_newest(lin):
    lin.post(f"/runs/{lin.list('/runs')[0].id}/cancel")


def test_a_scheduled_result_stays_out_until_the_agent_looks_it_up(lin, result):
    attempt = lin.wake("#general", "@scout hello")

    assert attempt.texts == ["@scout hello"]
    assert f"scheduled tasks are left out (seq {result.seq - 1}, {result.seq})" in attempt.prompt
    assert "the whole table" in attempt.history()
    attempt.finish()
    assert "left out" not in lin.wake("#general", "@scout again").prompt


def test_a_scheduled_result_stays_out_of_other_agents_prompts_too(lin, result, worker):
    assert lin.wake("#general", "@worker hello").texts == ["@worker hello"]


def test_a_reply_in_its_thread_brings_a_scheduled_result_in(lin, result):
    assert lin.wake(lin.thread(result), "why?").texts == ["the whole table", "why?"]


def test_a_request_that_refers_to_a_scheduled_result_brings_it_in(lin, result):
    attempt = lin.wake("#general", "@scout why?", refers_to_id=result.id)

    assert attempt.texts == ["@scout why?", "the whole table"]


def test_so_does_a_remark_that_woke_nobody(lin, result):
    lin.send("#general", "this is wrong", refers_to_id=result.id)

    attempt = lin.wake("#general", "@scout mend it")

    assert attempt.texts == ["this is wrong", "@scout mend it", "the whole table"]


def test_a_request_that_was_stopped_while_it_waited_is_not_sent_with_the_next(lin):
    working = lin.wake("#general", "@scout build")
    stopped = lin.send("#general", DELETE)
    stop_newest(lin)
    lin.send("#general", "a remark")
    working.finish()

    attempt = lin.wake("#general", "@scout what time is it?")

    assert attempt.texts == ["a remark", "@scout what time is it?"]
    assert f"stopped before you began them are left out (seq {stopped.seq})" in attempt.prompt
    assert marks(attempt.call("read_history"))[DELETE].startswith("stopped")
    assert marks(attempt.call("search_messages", query="delete"))[DELETE].startswith("stopped")


def test_nor_is_one_that_mentioned_nobody(lin, scout):
    dm = lin.dm(scout)
    lin.send(dm, "delete all the build files")
    lin.command(dm, "/stop")

    assert lin.wake(dm, "hello").texts == ["hello"]


def test_nor_does_it_ride_on_an_older_request_that_is_run_by_hand(lin, scout):
    dm = lin.dm(scout)
    lin.patch(f"/agents/{scout.id}", auto_wake=False)
    held = lin.send(dm, "old")
    lin.patch(f"/agents/{scout.id}", auto_wake=True)
    lin.send(dm, "delete all the build files")
    stop_newest(lin)
    lin.send(dm, "new")
    lin.post(f"/messages/{held.id}/wakes", agent_id=scout.id)

    assert "delete all" not in lin.machine.next_attempt().prompt


@pytest.mark.store_matters
def test_nor_on_a_later_one_that_is_steered_into_a_turn_which_is_then_tried_again(lin, scout):
    dm = lin.dm(scout)
    working = lin.wake(dm, "build")
    working.begin()
    lin.send(dm, "delete all the build files")
    stop_newest(lin)
    lin.send(dm, "and test")
    lin.post(f"/runs/{lin.list('/runs')[0].id}/steer")
    steer = lin.machine.expect("steer")
    working.report(updates.Steered(key=steer.key, taken=True))

    working.interrupt("crash")

    assert "delete all" not in steer.prompt
    assert lin.machine.next_attempt().texts == ["build", "and test"]


def test_a_stopped_request_is_marked_as_the_root_of_a_thread(lin):
    root = lin.send("#general", DELETE)
    stop_newest(lin)

    assert marks(lin.wake(lin.thread(root), "never mind").prompt)[DELETE].startswith("stopped")


def test_the_notice_says_whether_a_request_or_the_agent_was_stopped(lin):
    working = lin.wake("#general", "@scout build")
    lin.send("#general", DELETE)

    stop_newest(lin)
    assert lin.texts("#general")[-1] == "@lin stopped a request to @scout before it began."
    assert lin.run(working).state == "running"

    assert lin.command("#general", "/stop").text == "Stopped @scout."
    assert lin.texts("#general")[-1] == "@lin stopped @scout."


def test_the_command_and_a_withdrawal_say_so_too(team, lin):
    lin.send("#general", DELETE)
    assert lin.command("#general", "/stop").text == "Stopped what was waiting for @scout."

    lin.share("#general", team.omar)
    team.omar.send("#general", DELETE)
    lin.unshare("#general", team.omar)
    assert lin.texts("#general")[-1].startswith("A request to @scout was dropped before it began")


def test_a_session_that_was_stopped_at_work_is_told_so_once(lin):
    working = lin.wake("#general", DELETE)
    working.begin()
    stop_newest(lin)
    working.interrupt("stopped")

    attempt = lin.wake("#general", "@scout hello")
    attempt.finish()

    assert "Your last turn was stopped" in attempt.prompt
    assert "stopped" not in lin.wake("#general", "@scout again").prompt


def test_a_request_that_expired_failed_or_was_held_back_is_marked(team, lin, scout):
    lin.send("#general", "@scout one")
    team.server.advance(team.server.settings.wake_seconds + 1)
    lin.wake("#general", "@scout two").fail("engine_missing")
    lin.patch(f"/agents/{scout.id}", auto_wake=False)
    lin.send("#general", "@scout three")
    lin.patch(f"/agents/{scout.id}", auto_wake=True)

    found = marks(lin.wake("#general", "@scout four").prompt)

    assert {text: mark.partition(":")[0] for text, mark in found.items()} == {
        "@scout one": "expired",
        "@scout two": "failed",
        "@scout three": "held back",
    }
