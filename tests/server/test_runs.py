"""How a run ends: replies, failures, cancelling, and what people see of it."""

import pytest

from ally.protocol.link import frames
from ally.protocol.runs import Failure, FileChange
from tests.kit.api import refused
from tests.kit.machine import CODEX

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


@pytest.mark.parametrize("text", ["", " [silent]\n"])
def test_an_agent_may_choose_silence(team, text):
    attempt = team.lin.wake("#general", "@scout go")

    attempt.finish(text)

    assert (team.lin.run(attempt).state, team.lin.run(attempt).reply_id) == ("completed", None)
    assert team.lin.texts("#general") == ["@scout go"]


def test_a_final_text_that_was_already_sent_there_is_not_repeated(team):
    attempt = team.lin.wake("#general", "@scout go")
    attempt.call("send_message", text="all done")

    attempt.finish("all done\n")

    assert team.lin.texts("#general") == ["@scout go", "all done"]


def test_a_reply_over_the_limit_is_attached_whole(team):
    text = "长" * 100_000
    team.lin.wake("#general", "@scout go").finish(text)

    reply = team.lin.messages("#general")[-1]

    assert reply.text.startswith("长长")
    assert team.omar.raw("GET", f"/files/{reply.attachments[0].id}").content == text.encode()


def test_each_failure_gives_one_notice_and_keeps_its_detail_for_the_owner(team):
    team.lin.patch(f"/agents/{team.scout.id}", visibility="public")
    for failure in Failure:
        attempt = team.lin.wake("#general", "@scout go")
        attempt.fail(failure, detail="at /home/lin/secret")

        asked, notice = team.omar.messages("#general")[-2:]
        assert (asked.text, notice.kind, notice.notice) == ("@scout go", "system", failure)
        assert "@scout" in notice.text
        assert "secret" not in notice.text
        assert (team.lin.run(attempt).state, team.lin.run(attempt).failure) == ("failed", failure)
        transcript = f"/runs/{attempt.run_id}/transcript"
        assert [step.output for step in team.lin.list(transcript)] == ["at /home/lin/secret"]
        assert team.omar.list(transcript) == []
        team.lin.post(f"/agents/{team.scout.id}/resume")


def test_a_notice_is_in_the_askers_language(team):
    team.lin.patch("/me", language="zh")

    team.lin.wake("#general", "@scout go").fail("engine_missing")

    assert "没有安装 Codex" in team.lin.texts("#general")[-1]


def test_a_login_failure_pauses_the_agent_until_it_is_mended(team):
    machine = team.lin.machine
    team.lin.wake("#general", "@scout one").fail("key_refused")
    team.lin.send("#general", "@scout two")

    machine.send(frames.EnginesChanged(engines=[CODEX]))
    machine.heartbeat()
    assert team.lin.get(f"/agents/{team.scout.id}").state == "paused"
    assert team.lin.list("/runs")[0].state == "queued"

    machine.send(frames.EnginesChanged(engines=[CODEX.model_copy(update={"login_stamp": "new"})]))
    assert machine.next_attempt().texts == ["@scout one", "@scout two"]


def test_cancel_ends_the_run_at_once_and_for_good(team):
    attempt = team.lin.wake("#general", "@scout go")
    attempt.begin()
    with refused("not_yours", 403):
        team.omar.post(f"/runs/{attempt.run_id}/cancel")

    assert team.lin.post(f"/runs/{attempt.run_id}/cancel").state == "cancelled"

    assert team.lin.machine.expect("stop").attempt_id == attempt.id
    with refused("stale_attempt", 401):
        attempt.call("send_message", text="too late")
    attempt.finish("too late")
    assert team.lin.post(f"/runs/{attempt.run_id}/cancel").state == "cancelled"
    assert team.lin.texts("#general") == ["@scout go", "@lin stopped @scout."]


def test_the_next_run_waits_until_a_cancelled_engine_is_gone(team):
    attempt = team.lin.wake("#general", "@scout one")
    attempt.begin()
    team.lin.post(f"/runs/{attempt.run_id}/cancel")
    team.lin.send("#general", "@scout two")
    team.lin.machine.heartbeat(attempt)
    assert team.lin.list("/runs")[0].state == "queued"

    attempt.interrupt("stopped")

    assert team.lin.machine.next_attempt().texts == ["@scout two"]


def test_who_sees_how_much_of_a_transcript(team):
    team.lin.patch(f"/agents/{team.scout.id}", visibility="public")
    attempt = team.lin.wake("#general", "@scout go")
    attempt.step(key="1", kind="command", state="running", input="cat .env")
    attempt.step(key="2", kind="reasoning", output="thinking")
    attempt.step(key="1", kind="command", input="cat .env", output="KEY=1")
    attempt.step(key="3", kind="file_change", changes=[FileChange(path="a.py", diff="+x")])
    attempt.step(key="4", kind="message", output="nearly there")
    path = f"/runs/{attempt.run_id}/transcript"

    assert [step.output for step in team.lin.list(path)] == [
        "KEY=1",
        "thinking",
        "",
        "nearly there",
    ]
    assert [(s.kind, s.input, s.output, s.changes) for s in team.omar.list(path)] == [
        ("command", "", "", []),
        ("file_change", "", "", [{"path": "a.py", "diff": ""}]),
        ("message", "", "nearly there", []),
    ]
    assert [step.kind for step in team.lin.list(path, offset=2)] == ["file_change", "message"]
    assert [step.kind for step in team.omar.list(path, offset=2)] == ["message"]

    team.lin.patch(f"/agents/{team.scout.id}", visibility="private")
    assert team.omar.list(path) == []


def test_making_an_agent_public_lays_open_nothing_of_a_private_run(team):
    team.omar.send("#general", "bystander")
    attempt = team.lin.wake("#general", "@scout go")
    attempt.step(key="1", kind="message", output="in private")

    team.lin.patch(f"/agents/{team.scout.id}", visibility="public")

    assert team.omar.list(f"/runs/{attempt.run_id}/transcript") == []
    assert attempt.history() == ["@scout go"]


def test_making_an_agent_private_ends_the_run_and_the_session_that_read_everyone(team):
    team.lin.patch(f"/agents/{team.scout.id}", visibility="public")
    team.omar.send("#general", "bystander")
    public = team.lin.wake("#general", "@scout one")
    public.begin()

    team.lin.patch(f"/agents/{team.scout.id}", visibility="private")

    assert team.lin.run(public).state == "cancelled"
    public.interrupt("stopped")
    private = team.lin.wake("#general", "@scout two")
    assert (private.start.engine_session_id, private.texts) == (None, ["@scout one", "@scout two"])


def test_lowering_an_agents_permission_stops_its_run_and_raising_it_does_not(team):
    attempt = team.lin.wake("#general", "@scout go")

    for permission, state in [("full", "running"), ("read_only", "cancelled")]:
        team.lin.patch(f"/agents/{team.scout.id}", permission=permission)
        assert team.lin.run(attempt).state == state


def test_a_login_that_changed_before_its_failure_arrived_pauses_nothing(team):
    attempt = team.lin.wake("#general", "@scout go")
    mended = CODEX.model_copy(update={"login_stamp": "new"})
    team.lin.machine.send(frames.EnginesChanged(engines=[mended]))

    attempt.fail("key_refused")

    assert team.lin.get(f"/agents/{team.scout.id}").state == "idle"


@pytest.mark.parametrize("step", ["start.clear_stall", "outcomes.end_run"])
def test_a_fault_in_the_server_fails_one_run_and_keeps_the_link(team, monkeypatch, step):
    with monkeypatch.context() as patch:
        patch.setattr(f"ally.server.dispatch.{step}", lambda *_, **__: 1 / 0)
        events = team.lin.events()
        team.lin.send("#general", "@scout one")
        team.lin.machine.connect()
        if step.startswith("outcomes"):
            team.lin.machine.next_attempt().finish("undone with the rest")
        events.through("run.updated", state="failed")

    assert [each.notice for each in team.lin.messages("#general")] == [None, "server_error"]
    assert team.lin.wake("#general", "@scout two").texts[-1] == "@scout two"


def test_a_private_agents_text_streams_to_its_owner_alone(team):
    owner, bystander = team.lin.events(signals=True), team.omar.events(signals=True)
    for events in (owner, bystander):
        events.through("caught_up")
    attempt = team.lin.wake("#general", "@scout go")

    team.lin.machine.send(frames.StreamedText(attempt_id=attempt.id, text="so far"))

    assert owner.through("run.text")[-1].data == {"run_id": attempt.run_id, "text": "so far"}
    attempt.finish()
    seen = bystander.through("agent.presence", state="idle")
    assert "run.text" not in [frame.type for frame in seen]


@pytest.mark.store_matters
def test_runs_are_listed_to_those_who_can_read_their_conversation(team):
    team.lin.wake(team.lin.dm(team.scout), "private").finish()
    public = team.lin.wake("#general", "@scout public")

    assert [run.id for run in team.omar.list("/runs")] == [public.run_id]
    assert [run.state for run in team.lin.list("/runs")] == ["running", "completed"]
    assert [run.state for run in team.lin.list("/runs", live=True)] == ["running"]
    assert [run.state for run in team.lin.list("/runs", before=public.run_id)] == ["completed"]


@pytest.mark.store_matters
def test_a_missing_engine_is_answered_with_a_command_that_takes_it(team, scout):
    for engine, command in {"codex": "engine install codex", "acp": "engine list"}.items():
        team.lin.patch(f"/agents/{scout.id}", engine=engine)
        team.lin.wake("#general", "@scout go").fail("engine_missing")
        assert f"`ally {command}`" in team.lin.texts("#general")[-1]
